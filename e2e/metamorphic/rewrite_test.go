package metamorphic

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// step is one rewrite. It finds its place by label, so it still applies when other steps are left out.
type step struct {
	rewrite string
	label   string
	length  int // how many pieces to move, at most
	layer   int // where to put new declarations, if their imports allow
}

func (s step) String() string { return fmt.Sprintf("%s(%s)", s.rewrite, s.label) }

// A rewrite changes the piece at an index without changing what the program does.
// If that cannot be done there, it changes nothing and returns false.
type rewrite func(p *program, at int, s step) bool

var rewrites = map[string]rewrite{
	"extract-function":     move(extractFunction),
	"extract-method":       move(extractMethod),
	"extract-method-value": move(extractMethodValue),
	"extract-fallible":     move(extractFallible),
	"extract-once":         move(extractOnce),
	"extract-interface":    move(extractInterface),
	"extract-closure":      move(extractClosure),
	"extract-callback":     move(extractCallback),
	"extract-generic":      move(extractGeneric),
	"extract-option":       move(extractOption),
	"extract-variable":     move(extractVariable),
	"extract-service":      extractService,
	"into-hook":            move(detach(hook, "hooks§ := new({pkg}Hooks§)\nhooks§.On(func() { {run} })\nhooks§.Fire()")),
	"into-defer":           move(detach("", "func() { defer func() { {run} }() }()")),
	"into-goroutine":       move(detach("", "done§ := make(chan struct{})\ngo func() { defer close(done§); {run} }()\n<-done§")),
	"into-wait-group":      move(detach("", "var group§ @sync.WaitGroup\ngroup§.Go(func() { {run} })\ngroup§.Wait()")),
	"within-middleware":    move(withinMiddleware),
	"among-handlers":       move(amongHandlers),
	"among-routes":         move(amongRoutes),
	"among-plugins":        move(amongPlugins),
	"among-cases":          move(amongCases),
	"add-log-line":         addLogLine,
	"rename-declarations":  renameDeclarations,
	"through-generic":      carry(`func Same§[T any](v T) T { return v }`, "", "{pkg}Same§({value})"),
	"through-struct":       carry(`type Box§ struct{ Item {type} }`, "box§ := {pkg}Box§{Item: {value}}", "box§.Item"),
	"through-setter":       carry(setter, "cell§ := new({pkg}Cell§)\ncell§.Set({value})", "cell§.Get()"),
	"through-embedding":    carry(embedding, "outer§ := &{pkg}Outer§{}\nouter§.Item = {value}", "outer§.Inner§.Item"),
	"through-box-of":       carry(genericBox, "", "{pkg}NewBox§[{type}]({value}).Get()"),
	"through-interface":    carry(getter, "source§ := {pkg}NewSource§({value})", "source§.Get()"),
	"through-any":          carry("", "var boxed§ any = {value}\nunboxed§, _ := boxed§.({type})", "unboxed§"),
	"through-closure":      carry(`func Keep§(v {type}) func() {type} { return func() {type} { return v } }`, "get§ := {pkg}Keep§({value})", "get§()"),
	"through-option":       carry(option, "", "{pkg}Collect§({pkg}With§({value})).Item"),
	"through-variable":     carry(`var Shared§ {type}`, "{pkg}Shared§ = {value}", "{pkg}Shared§"),
	"through-pointer":      carry(`func Fill§(to *{type}, v {type}) { *to = v }`, "var slot§ {type}\n{pkg}Fill§(&slot§, {value})", "slot§"),
	"through-type-alias":   carry(`type Alias§ = {type}`, "var aliased§ {pkg}Alias§ = {value}", "aliased§"),
	"through-variadic":     carry(`func First§(items ...{type}) {type} { return items[0] }`, "", "{pkg}First§({value})"),
	"through-map":          carry("", `table§ := map[string]{type}{"main": {value}}`, `table§["main"]`),
	"through-channel":      carry("", "queue§ := make(chan {type}, 1)\nqueue§ <- {value}", "<-queue§"),
	"rename":               rename,
	"alias-import":         aliasImport,
}

const (
	setter = `type Cell§ struct{ item {type} }
func (c *Cell§) Set(v {type}) { c.item = v }
func (c *Cell§) Get() {type} { return c.item }`

	hook = `type Hooks§ struct{ all []func() }
func (h *Hooks§) On(f func()) { h.all = append(h.all, f) }
func (h *Hooks§) Fire() { for _, f := range h.all { f() } }`

	embedding = `type Inner§ struct{ Item {type} }
type Outer§ struct{ Inner§ }`

	genericBox = `type Box§[T any] struct{ item T }
func NewBox§[T any](v T) *Box§[T] { return &Box§[T]{item: v} }
func (b *Box§[T]) Get() T { return b.item }`

	getter = `type Source§ interface{ Get() {type} }
type fixed§ struct{ item {type} }
func (f fixed§) Get() {type} { return f.item }
func NewSource§(v {type}) Source§ { return fixed§{v} }`

	option = `type Options§ struct{ Item {type} }
type Option§ func(*Options§)
func With§(v {type}) Option§ { return func(o *Options§) { o.Item = v } }
func Collect§(options ...Option§) Options§ {
	var o Options§
	for _, apply := range options { apply(&o) }
	return o
}`
)

// carry returns a rewrite that takes a piece's value on a detour.
func carry(declarations, statements, value string) rewrite {
	return func(p *program, at int, s step) bool {
		piece := &p.pieces[at]
		if piece.name == "" {
			return false
		}
		typ, pkg := p.types[piece.name], ""
		if declarations != "" {
			pkg = p.declare(s.layer, strings.ReplaceAll(declarations, "{type}", typ))
		}
		fill := strings.NewReplacer("{type}", typ, "{pkg}", pkg, "{value}", piece.value)
		piece.statements = strings.TrimSpace(piece.statements + "\n" + p.numbered(fill.Replace(statements)))
		piece.value = p.numbered(fill.Replace(value))
		return true
	}
}

// addLogLine logs what a piece is about to use.
func addLogLine(p *program, at int, _ step) bool {
	piece := &p.pieces[at]
	line := `@log.Println("next:"`
	for _, name := range p.variables(piece.statements + "\n" + piece.value) {
		if name != piece.name {
			line += ", $" + name
		}
	}
	piece.statements = strings.TrimSpace(line + ")\n" + piece.statements)
	return true
}

func aliasImport(p *program, _ int, s step) bool {
	p.aliases[layers[s.layer]] = "mq"
	return true
}

// variant is a seed and the steps to rewrite it by.
type variant struct {
	seed  *seed
	steps []step
}

func (v variant) String() string { return fmt.Sprint(v.seed.name, " ", v.steps) }

// randomVariant returns a variant with count steps, every one of which applies.
func randomVariant(r *rand.Rand, s *seed, count int) variant {
	v, p := variant{seed: s}, s.program()
	names, pieces := slices.Sorted(maps.Keys(rewrites)), slices.Clone(p.pieces)
	for len(v.steps) < count {
		next := step{names[r.IntN(len(names))], pieces[r.IntN(len(pieces))].labels[0], 1 + r.IntN(4), r.IntN(len(layers))}
		if p.apply(next) {
			v.steps = append(v.steps, next)
		}
	}
	return v
}

func (v variant) program() *program {
	p := v.seed.program()
	for _, s := range v.steps {
		p.apply(s)
	}
	return p
}

func (p *program) apply(s step) bool {
	p.serial++
	return rewrites[s.rewrite](p, slices.IndexFunc(p.pieces, func(p piece) bool { return slices.Contains(p.labels, s.label) }), s)
}
