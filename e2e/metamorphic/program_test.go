package metamorphic

import (
	"fmt"
	"go/format"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Code is held as Go text with three marks, which rendering replaces:
//
//	$name   a variable that one piece passes to another
//	@pkg.   a package qualifier, imported as needed and left out in its own package
//	#       the program's name, which keeps its topics apart from those of the others
var (
	variableMark = regexp.MustCompile(`\$(\w+)`)
	packageMark  = regexp.MustCompile(`@(\w+)\.`)
)

// layers are a program's packages. Each may import only those before it.
var layers = []string{"base", "middle", "upper", "main"}

// clients and libraries give the import paths of the qualifiers that are not standard packages.
var (
	clients = map[string]string{
		"sarama":    "github.com/IBM/sarama",
		"kgo":       "github.com/twmb/franz-go/pkg/kgo",
		"kafka":     "github.com/segmentio/kafka-go",
		"confluent": "github.com/confluentinc/confluent-kafka-go/v2/kafka",
	}
	libraries = map[string]string{"uuid": "github.com/google/uuid", "crc32": "hash/crc32"}
)

// phase is when a piece runs.
type phase int

const (
	before phase = iota
	perMessage
	after
)

// piece is some statements of main, and the variable that they define, if any.
type piece struct {
	labels      []string // of the seed's pieces that it stands for
	phase       phase
	statements  string
	name, value string
}

func (p piece) String() string {
	if p.name == "" {
		return p.statements + "\n"
	}
	return strings.TrimLeft(fmt.Sprintf("%s\n$%s := %s\n", p.statements, p.name, p.value), "\n")
}

func join(pieces []piece) string {
	var code strings.Builder
	for _, p := range pieces {
		code.WriteString(p.String())
	}
	return code.String()
}

// program is a seed on its way through rewrites.
type program struct {
	pieces       []piece
	types        map[string]string // of the variables of main
	declarations map[string]string // by layer
	names        map[string]string // of renamed variables
	aliases      map[string]string // by layer: the name under which it imports clients
	disguise     *disguise
	once         bool // it sends one message, with no loop
	hasInit      bool // it declares an init function
	serial       int  // makes declared names distinct
}

// declare adds declarations to the wanted layer, or the first after it that can import all that they use,
// and returns that layer's qualifier. In them, § stands for a number that is new for each rewrite.
func (p *program) declare(layer int, code string) string {
	for _, m := range packageMark.FindAllStringSubmatch(code, -1) {
		layer = max(layer, slices.Index(layers, m[1]))
	}
	p.declarations[layers[layer]] += "\n" + p.numbered(code) + "\n"
	return "@" + layers[layer] + "."
}

func (p *program) numbered(code string) string {
	return strings.ReplaceAll(code, "§", fmt.Sprint(p.serial))
}

// variables returns those of main that code mentions, in order of appearance.
func (p *program) variables(code string) []string {
	var names []string
	for _, m := range variableMark.FindAllStringSubmatch(code, -1) {
		if p.types[m[1]] != "" && !slices.Contains(names, m[1]) {
			names = append(names, m[1])
		}
	}
	return names
}

// file is the one file of a package.
type file struct{ dir, source string }

// render returns the program's packages, each after those that it imports.
func (p *program) render(name string) ([]file, error) {
	var phases [after + 1]string
	for _, piece := range p.pieces {
		phases[piece.phase] += piece.String()
	}
	body := "for _, $id := range @os.Args[1:] {\n" + phases[perMessage] + "}\n"
	if p.once {
		body = "$id := @os.Args[1]\n" + phases[perMessage]
	}
	var files []file
	for _, layer := range layers {
		code := p.declarations[layer]
		if layer == "main" {
			code += "\nfunc main() {\n" + phases[before] + body + phases[after] + "}\n"
		}
		if code != "" {
			text := p.resolve(name, layer, p.disguised(code))
			source, err := format.Source([]byte(text))
			if err != nil {
				return nil, fmt.Errorf("%w\n%s", err, text)
			}
			files = append(files, file{name + "/" + layer, string(source)})
		}
	}
	return files, nil
}

// resolve turns marked code into the source of a file.
func (p *program) resolve(name, layer, code string) string {
	imports := map[string]bool{}
	code = packageMark.ReplaceAllStringFunc(code, func(mark string) string {
		qualifier := strings.Trim(mark, "@.")
		if qualifier == layer {
			return ""
		}
		importPath, alias := qualifier, ""
		switch {
		case slices.Contains(layers, qualifier):
			importPath = path.Join(module, name, qualifier)
		case libraries[qualifier] != "":
			importPath = libraries[qualifier]
		case clients[qualifier] != "":
			importPath = clients[qualifier]
			if p.aliases[layer] != "" {
				alias = p.aliases[layer] + qualifier
			}
		}
		imports[fmt.Sprintf("import %s %q\n", alias, importPath)] = true
		if alias != "" {
			return alias + "."
		}
		return strings.TrimSuffix(path.Base(importPath), "-go") + "."
	})
	code = variableMark.ReplaceAllStringFunc(code, func(mark string) string {
		if renamed, ok := p.names[mark[1:]]; ok {
			return renamed
		}
		return mark[1:]
	})
	return "package " + layer + "\n\n" + strings.Join(slices.Sorted(maps.Keys(imports)), "") + strings.ReplaceAll(code, "#", name)
}
