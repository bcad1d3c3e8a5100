package metamorphic

import (
	"slices"
	"strings"
)

// excerpt is consecutive pieces, seen as a function of the variables that they use.
type excerpt struct {
	from, to int
	whole    piece // what replaces them, still without code
	inputs   []string
	body     string
	result   string // a type, or empty
	layer    int
	times    int // how often to repeat a rewrite that can be repeated
	*program
}

// excerpt returns the longest one allowed that has at most one result.
func (p *program) excerpt(from int, s step) (excerpt, bool) {
	for to := min(from+s.length, len(p.pieces)); to > from; to-- {
		pieces, usedLater := p.pieces[from:to], p.variables(join(p.pieces[to:]))
		e := excerpt{from: from, to: to, whole: piece{phase: pieces[0].phase}, body: join(pieces), layer: s.layer, times: 1 + s.length, program: p}
		e.inputs = p.variables(e.body)
		results := 0
		for _, piece := range pieces {
			e.whole.labels = append(e.whole.labels, piece.labels...)
			e.inputs = slices.DeleteFunc(e.inputs, func(name string) bool { return name == piece.name })
			if slices.Contains(usedLater, piece.name) {
				results++
				e.whole.name, e.result = piece.name, p.types[piece.name]
				e.body += "return $" + piece.name + "\n"
			}
		}
		// A send outside main counts as repeated, so moving a lone one would change what hotkey says.
		pinned := p.once && slices.Contains(e.whole.labels, "send")
		if results <= 1 && pieces[len(pieces)-1].phase == e.whole.phase && !pinned {
			return e, true
		}
	}
	return excerpt{}, false
}

// expand fills in a template with the parts of the excerpt.
func (e excerpt) expand(template string) string {
	returns := ""
	if e.result != "" {
		returns = "return"
	}
	return strings.NewReplacer(
		"{params}", e.list(e.inputs, "${name} {type}, "), "{args}", e.list(e.inputs, "${name}, "),
		"{result}", e.result, "{return}", returns, "{body}", e.body,
	).Replace(template)
}

// list repeats a template for each variable.
func (e excerpt) list(variables []string, template string) string {
	var text strings.Builder
	for _, name := range variables {
		text.WriteString(strings.NewReplacer("{name}", name, "{type}", e.types[name]).Replace(template))
	}
	return text.String()
}

// add declares a template in the excerpt's layer, and returns the qualifier.
func (e excerpt) add(template string) string { return e.declare(e.layer, e.expand(template)) }

// replace puts statements and a call in the place of the excerpt.
func (e excerpt) replace(statements, call string) {
	e.whole.statements, e.whole.value = e.numbered(e.expand(statements)), e.numbered(e.expand(call))
	if e.result == "" {
		e.whole.statements, e.whole.value = strings.TrimSpace(e.whole.statements+"\n"+e.whole.value), ""
	}
	for _, piece := range e.pieces[e.from:e.to] {
		if piece.name != e.whole.name {
			delete(e.types, piece.name)
		}
	}
	e.pieces = slices.Replace(e.pieces, e.from, e.to, e.whole)
}

// move returns a rewrite that takes code out of main. If extract returns no call, it does not apply.
func move(extract func(excerpt) (statements, call string)) rewrite {
	return func(p *program, at int, s step) bool {
		e, ok := p.excerpt(at, s)
		if !ok {
			return false
		}
		statements, call := extract(e)
		if call != "" {
			e.replace(statements, call)
		}
		return call != ""
	}
}

func extractFunction(e excerpt) (statements, call string) {
	return "", e.add("func Do§({params}) {result} {\n{body}}") + "Do§({args})"
}

// holder declares a type that keeps the given variables in fields, and whose method takes the other inputs.
func (e excerpt) holder(fields []string) (pkg string, rest excerpt) {
	rest = e
	rest.inputs = slices.DeleteFunc(slices.Clone(e.inputs), func(name string) bool { return slices.Contains(fields, name) })
	return rest.add("type Worker§ struct {\n" + e.list(fields, "${name} {type}\n") + "}\n" +
		"func NewWorker§(" + e.list(fields, "${name} {type}, ") + ") *Worker§ { return &Worker§{" + e.list(fields, "${name}: ${name}, ") + "} }\n" +
		"func (w *Worker§) Do({params}) {result} {\n" + e.list(fields, "${name} := w.${name}\n") + "{body}}"), rest
}

func extractMethod(e excerpt) (statements, call string) {
	pkg, _ := e.holder(e.inputs)
	return "", pkg + "NewWorker§({args}).Do()"
}

// extractInterface puts the call in a package that need not import the implementation.
func extractInterface(e excerpt) (statements, call string) {
	implementation, _ := e.holder(nil)
	caller := e.declare(0, e.expand(`type Doer§ interface{ Do({params}) {result} }
type Caller§ struct{ Doer Doer§ }
func (c Caller§) Call({params}) {result} { {return} c.Doer.Do({args}) }`))
	return "caller§ := " + caller + "Caller§{Doer: " + implementation + "NewWorker§()}", "caller§.Call({args})"
}

func extractMethodValue(e excerpt) (statements, call string) {
	pkg, _ := e.holder(nil)
	return "bound§ := " + pkg + "NewWorker§().Do", "bound§({args})"
}

// extractFallible returns the value in a named result, beside an error.
func extractFallible(e excerpt) (statements, call string) {
	if e.result == "" {
		return "", ""
	}
	pkg := e.add(`func Try§({params}) (result {result}, failure error) {
if len(@os.Args) == 0 { return result, @os.ErrInvalid }
result = func() {result} {
{body}}()
return
}`)
	return "tried§, err := " + pkg + "Try§({args})\nif err != nil { panic(err) }", "tried§"
}

// extractOnce builds a singleton on first use.
func extractOnce(e excerpt) (statements, call string) {
	if e.result == "" || e.whole.phase != before {
		return "", ""
	}
	return "", e.add(`var (once§ @sync.Once; instance§ {result})
func Instance§({params}) {result} {
once§.Do(func() { instance§ = func() {result} {
{body}}() })
return instance§
}`) + "Instance§({args})"
}

func extractClosure(excerpt) (statements, call string) {
	return "do§ := func() {result} {\n{body}}", "do§()"
}

func extractCallback(e excerpt) (statements, call string) {
	pkg := e.add("func Call§(f func({params}) {result}, {params}) {result} { {return} f({args}) }")
	return "", pkg + "Call§(func({params}) {result} {\n{body}}, {args})"
}

// extractGeneric passes the first input as a type parameter.
func extractGeneric(e excerpt) (statements, call string) {
	if len(e.inputs) == 0 {
		return "", ""
	}
	pkg := e.add("func Apply§[T any](v T, f func(T) {result}) {result} { {return} f(v) }")
	return "", pkg + e.list(e.inputs[:1], "Apply§(${name}, func(${name} {type})") + " {result} {\n{body}})"
}

func extractOption(e excerpt) (statements, call string) {
	if e.result != "" {
		return "", ""
	}
	pkg := e.add(`type Option§ func({params})
func With§() Option§ { return func({params}) {
{body}} }
func Apply§({params} options ...Option§) { for _, apply := range options { apply({args}) } }`)
	return "", pkg + "Apply§({args} " + pkg + "With§())"
}

// extractVariable computes a value at start-up. That means the same only for what runs once and needs nothing.
func extractVariable(e excerpt) (statements, call string) {
	if e.result == "" || len(e.inputs) > 0 || e.whole.phase != before {
		return "", ""
	}
	// Initializers run before init functions, so they must not need what one of those sets.
	if first := e.pieces[e.from]; e.to == e.from+1 && first.statements == "" && !e.hasInit {
		return "", e.add("var Value§ = "+first.value) + "Value§"
	}
	e.hasInit = true
	return "", e.add("var Value§ {result}\nfunc init() { Value§ = build§() }\nfunc build§() {result} {\n{body}}") + "Value§"
}

// extractService is the usual shape of a real program: a struct, built once,
// holds what all messages share, and an interface's method is called for each.
func extractService(p *program, at int, s step) bool {
	e, ok := p.excerpt(at, s)
	if !ok || e.whole.phase != perMessage {
		return false
	}
	loop := slices.IndexFunc(p.pieces, func(p piece) bool { return p.phase == perMessage })
	shared := p.variables(join(p.pieces[:loop]))
	fields := slices.DeleteFunc(slices.Clone(e.inputs), func(name string) bool { return !slices.Contains(shared, name) })
	pkg, rest := e.holder(fields)
	name := p.numbered("service§")
	p.types[name] = p.declare(0, rest.expand("type Service§ interface{ Do({params}) {result} }")) + p.numbered("Service§")
	rest.replace("", "$"+name+".Do({args})")
	value := p.numbered(p.types[name] + "(" + pkg + "NewWorker§(" + e.list(fields, "${name}, ") + "))")
	p.pieces = slices.Insert(p.pieces, loop, piece{phase: before, name: name, value: value})
	return true
}

// detach returns a rewrite that runs the excerpt at the {run} of a function literal, and then goes on with its result.
func detach(declarations, statements string) func(excerpt) (string, string) {
	return func(e excerpt) (string, string) {
		pkg := ""
		if declarations != "" {
			pkg = e.add(declarations)
		}
		fill := func(run string) string { return strings.NewReplacer("{pkg}", pkg, "{run}", run).Replace(statements) }
		if e.result == "" {
			return "", fill("\n{body}")
		}
		return "var detached§ {result}\n" + fill("detached§ = func() {result} {\n{body}}()"), "detached§"
	}
}

// withinMiddleware wraps the excerpt in one middleware, again and again.
func withinMiddleware(e excerpt) (statements, call string) {
	pkg := e.add(`type Handler§ func({params}) {result}
func Timed§(next Handler§) Handler§ {
return func({params}) {result} { defer @log.Print("done"); {return} next({args}) }
}`)
	return "", strings.Repeat(pkg+"Timed§(", e.times) + "func({params}) {result} {\n{body}}" + strings.Repeat(")", e.times) + "({args})"
}
