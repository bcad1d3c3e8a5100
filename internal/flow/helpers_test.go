package flow_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/kafkalint/kafkalint/internal/flow"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load"
	"github.com/kafkalint/kafkalint/internal/model"
)

// example is a program, and what a view of its model must show.
//
// The code is the declarations of a command or a library or, if it declares no function, the body of main.
// It is given the imports and the helpers that it mentions.
type example struct{ name, code, want string }

// helpers are in an order in which each only mentions later ones.
var helpers = []struct{ name, code string }{
	{"to", `func to(topic string) { send(topic, nil) }`},
	{"keyed", `func keyed(key []byte) { send("t", key) }`},
	{"send", `
		var client, _ = kgo.NewClient()
		func send(topic string, key []byte) { client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: key}) }`},
	{"connect", `
		func connect(cfg *sarama.Config) {
			producer, _ := sarama.NewSyncProducer(nil, cfg)
			producer.SendMessage(&sarama.ProducerMessage{Topic: "t"})
		}`},
	{"write", `func write(w *kafka.Writer, topic string) { w.WriteMessages(context.Background(), kafka.Message{Topic: topic}) }`},
	{"input", `func input() string { line, _ := bufio.NewReader(os.Stdin).ReadString('\n'); return line }`},
	{"number", `func number() int { return os.Getpid() }`},
	{"flip", `func flip() bool { return os.IsExist(os.Remove("coin")) }`},
}

var imports = strings.Fields(`
	bufio bytes cmp context encoding/binary encoding/json errors flag fmt hash hash/crc32 hash/fnv io io/fs iter log maps math/rand
	net/http os slices sort strconv strings sync sync/atomic time
	github.com/IBM/sarama github.com/segmentio/kafka-go github.com/twmb/franz-go/pkg/kgo
	github.com/google/uuid github.com/spf13/viper github.com/kelseyhightower/envconfig go.uber.org/dig
	github.com/samber/lo github.com/urfave/cli go.uber.org/fx k8s.io/utils/env example.com/other example.com/platform/housekeeper`)

// standIns are libraries whose code is never read, so that declarations will do. Package known has all but the last.
const standIns = `
-- github.com/samber/lo --
package lo
func Map[T, R any](list []T, f func(T, int) R) []R { return nil }
func ForEach[T any](list []T, f func(T, int)) {}
func Filter[T any](list []T, f func(T, int) bool) []T { return nil }
-- github.com/urfave/cli --
package cli
type StringFlag struct { Name, Value string; Destination *string }
type Context struct{}
func (*Context) String(name string) string { return "" }
type App struct { Flags []any; Action func(*Context) error }
func (*App) Run(args []string) error { return nil }
-- go.uber.org/fx --
package fx
func Supply(values ...any) any { return nil }
func Invoke(funcs ...any) any { return nil }
func New(options ...any) {}
-- k8s.io/utils/env --
package env
func GetString(name, byDefault string) string { return "" }
-- example.com/other --
package other
type Level int
func (*Level) Set(text string) {}
type Latch struct{ open bool }
func (*Latch) Open() {}
func (*Latch) Await() {}
type Runner interface{ Run() }
func Start(r Runner) {}
func Keep(v any) {}
func Later(f func(any)) {}
func Hook(f func()) {}
func Use(middleware func(func(string)) func(string)) {}
func String(s string) *string { return nil }
func Fatal(v ...any) {}
`

func mentions(code, pattern string) bool {
	return regexp.MustCompile(`(^|[^\w."])` + pattern).MatchString(code)
}

// nextFile divides code into files. All of a file that imports a client is loaded, needed or not.
const nextFile = "\n// next file\n"

var declaresFunction = regexp.MustCompile(`(?m)^\s*func (\w|\(\w* ?\*?\w+\) \w+\()`)

// complete makes a source file of an example's code.
func complete(pkg, code string) string {
	if !declaresFunction.MatchString(code) {
		code = "func main() {\n" + code + "\n}"
	}
	for _, h := range helpers {
		if mentions(code, h.name+`\(`) {
			code += "\n" + h.code
		}
	}
	header := "package " + pkg + "\n"
	for _, imported := range imports {
		if mentions(code, strings.TrimSuffix(path.Base(imported), "-go")+`\.[A-Z]`) {
			header += fmt.Sprintf("import %q\n", imported)
		}
	}
	if mentions(code, `confluent\.`) {
		header += `import confluent "github.com/confluentinc/confluent-kafka-go/v2/kafka"` + "\n"
	}
	return header + code + "\n"
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeModule makes a module that requires what the fixtures do, with one package for each example.
func writeModule(t *testing.T, examples []example) (dir string) {
	fixtures, err := filepath.Abs("../../testdata")
	must(t, err)
	mod, err := os.ReadFile(filepath.Join(fixtures, "go.mod"))
	must(t, err)
	sum, err := os.ReadFile(filepath.Join(fixtures, "go.sum"))
	must(t, err)
	files := map[string]string{
		"app/go.mod": regexp.MustCompile(`\./modules/\w+`).ReplaceAllStringFunc(string(mod), func(rel string) string {
			return fmt.Sprintf("%q", filepath.Join(fixtures, rel))
		}),
		"app/go.sum": string(sum),
	}
	for _, lib := range txtar.Parse([]byte(standIns)).Files {
		files[lib.Name+"/go.mod"], files[lib.Name+"/lib.go"] = "module "+lib.Name+"\ngo 1.24\n", string(lib.Data)
		files["app/go.mod"] += fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => ../%[1]s\n", lib.Name)
	}
	for i, e := range examples {
		pkg := "main"
		if declaresFunction.MatchString(e.code) && !strings.Contains(e.code, "func main()") {
			pkg = "lib"
		}
		for k, code := range strings.Split(e.code, nextFile) {
			files[fmt.Sprintf("app/p%d/file%d.go", i, k)] = complete(pkg, code)
		}
	}
	root := t.TempDir()
	for name, text := range files {
		name = filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		must(t, os.WriteFile(name, []byte(text), 0o666))
	}
	return filepath.Join(root, "app")
}

// outcome is the model of an example, and how many functions were loaded for it.
type outcome struct {
	*model.Program
	loaded int
}

// analyze models all the examples in one run of the loader, which is what takes the time. Each program is first given to adjust.
func analyze(t *testing.T, examples []example, adjust ...func(*ir.Program)) []outcome {
	t.Helper()
	t.Setenv("KAFKALINT_CACHE", "off")
	t.Setenv("GOWORK", "off")
	var mu sync.Mutex
	byPackage := map[string]outcome{}
	result, err := load.Run(t.Context(), load.Options{Dir: writeModule(t, examples), Analyze: func(p *ir.Program) *model.Program {
		loaded, loadEntries := map[ir.Entry]bool{}, p.Load
		p.Load = func(entries []ir.Entry) {
			for _, e := range entries {
				loaded[e] = true
			}
			loadEntries(entries)
		}
		for _, f := range adjust {
			f(p)
		}
		m := flow.Analyze(p)
		mu.Lock()
		defer mu.Unlock()
		byPackage[path.Base(m.Package)] = outcome{m, len(loaded)}
		return m
	}})
	must(t, err)
	for _, err := range result.Errors {
		t.Error(err)
	}
	outcomes := make([]outcome, len(examples))
	for i, e := range examples {
		if outcomes[i] = byPackage[fmt.Sprint("p", i)]; outcomes[i].Program == nil {
			t.Fatalf("p%d (%s) has no model", i, e.name)
		}
	}
	return outcomes
}

// view lists one aspect of a model.
type view func(*model.Program) []string

// show sorts what a view lists, and adds a mark if the model has any gap.
func (v view) show(m *model.Program) string {
	items := slices.Sorted(slices.Values(v(m)))
	if len(m.Gaps) > 0 {
		items = append(items, "GAP")
	}
	return strings.Join(items, ", ")
}

func check(t *testing.T, v view, examples []example, adjust ...func(*ir.Program)) {
	t.Helper()
	for i, o := range analyze(t, examples, adjust...) {
		t.Run(examples[i].name, func(t *testing.T) {
			if got, want := v.show(o.Program), examples[i].want; got != want {
				t.Errorf("p%d\ngot  %s\nwant %s\ngaps %v", i, got, want, o.Gaps)
			}
		})
	}
}

// ofSends returns the view that lists each different description of a send.
func ofSends(describe func(*model.Program, *model.Send) string) view {
	return func(m *model.Program) []string {
		seen := map[string]bool{}
		for _, s := range m.Sends {
			seen[describe(m, s)] = true
		}
		return slices.Collect(maps.Keys(seen))
	}
}

// topicOf gives a question mark for a topic of which nothing is known.
func topicOf(_ *model.Program, s *model.Send) string {
	name := cmp.Or(s.Topic.Name, "?")
	if s.Topic.Default {
		name += " by default"
	}
	return name
}

func keyOf(_ *model.Program, s *model.Send) string {
	kind := string(s.Key.Kind)
	if s.Key.Kind == model.KeyConstant {
		kind += " " + s.Key.Text
	}
	if s.Key.Default {
		kind += " by default"
	}
	return kind
}

// certain spells the one value that a setting has unless somebody opts out of it, or gives a question mark.
func certain[T any](s model.Setting[T], spell func(T) string) string {
	for _, c := range s {
		if _, ok := s.Certainly(func(v T) bool { return spell(v) == spell(c.Value) }); ok {
			return spell(c.Value)
		}
	}
	return "?"
}

func acksOf(p *model.Producer) string {
	return certain(p.Acks, func(a model.Acks) string { return string(a) })
}

func ofProducers(describe func(*model.Producer) string) view {
	return func(m *model.Program) (items []string) {
		for _, p := range m.Producers {
			items = append(items, describe(p))
		}
		return items
	}
}

// repeat joins n copies of a text, with the number of each in the place of every #.
func repeat(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
	}
	return b.String()
}

// chain is repeat, with the number of the next copy in the place of every +.
func chain(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(text))
	}
	return b.String()
}
