package metamorphic

import (
	"cmp"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Names are evidence only for a topic whose value is unknown, and every seed's is
// known; and for a key that is offered and dropped, so nothing is renamed to "key".

// rename gives a variable, and the parameters and fields that stand for it, a misleading name.
func rename(p *program, at int, s step) bool {
	name := p.pieces[at].name
	if name != "" {
		p.names[name] = p.numbered([]string{"payment§", "metrics§", "uuid§", "x§", "the§Config", "request§"}[(s.layer+s.length)%6])
	}
	return name != ""
}

// disguise is a way to rename all that the rewrites declare.
type disguise struct{ funcPrefix, typeSuffix, method, parameter string }

var disguises = [...]disguise{
	{"Panic", "Config", "Send", "cfg"},
	{"Getenv", "Request", "Close", "envName"},
	{"Fatal", "Logger", "Flush", "req"},
	{"NewUUID", "Settings", "SendMessage", "fallback"},
}

func renameDeclarations(p *program, _ int, s step) bool {
	p.disguise = &disguises[s.layer]
	return true
}

var (
	declaredName = regexp.MustCompile(`\b(func|type) (\w+\d)\b`)
	// identifier takes in the marks, and the Do of a sync.Once, so that those stay as they are.
	identifier = regexp.MustCompile(`once\d+\.Do\b|@\w+\.|\$?\w+`)
)

// disguised returns marked code with the program's disguise, if it has one.
func (p *program) disguised(code string) string {
	d := p.disguise
	if d == nil {
		return code
	}
	names := map[string]string{"Do": d.method, "v": d.parameter}
	for _, m := range declaredName.FindAllStringSubmatch(strings.Join(slices.Collect(maps.Values(p.declarations)), "\n"), -1) {
		switch kind, name := m[1], m[2]; {
		case kind == "type":
			names[name] = name + d.typeSuffix
		case token.IsExported(name):
			names[name] = d.funcPrefix + name
		default:
			names[name] = strings.ToLower(d.funcPrefix) + name
		}
	}
	return identifier.ReplaceAllStringFunc(code, func(name string) string { return cmp.Or(names[name], name) })
}
