package metamorphic

import (
	"slices"
	"strconv"
	"strings"
)

// These rewrites put an excerpt after many others of its kind that have nothing to do with Kafka.
const crowdSize = 50

// crowd repeats a template, with {n} standing for the number of each copy.
func crowd(template string) string {
	var code strings.Builder
	for n := range crowdSize {
		code.WriteString(strings.ReplaceAll(template, "{n}", strconv.Itoa(n)) + "\n")
	}
	return code.String()
}

const bystander = `func({params}) { @log.Print({n}) },`

// amongHandlers runs a list of functions in turn.
func amongHandlers(e excerpt) (statements, call string) {
	if e.result != "" {
		return "", ""
	}
	return "", e.add("var handlers§ = []func({params}){\n"+crowd(bystander)+"func({params}) {\n{body}},\n}\n"+
		"func Handle§({params}) { for _, handle := range handlers§ { handle({args}) } }") + "Handle§({args})"
}

// amongRoutes picks a function at run time. Only a send can be left out without changing the faults of the rest.
func amongRoutes(e excerpt) (statements, call string) {
	if !slices.Equal(e.whole.labels, []string{"send"}) {
		return "", ""
	}
	return "", e.add("var routes§ = map[string]func({params}){\n"+crowd(`"/{n}": `+bystander)+"\"/send\": func({params}) {\n{body}},\n}\n"+
		"func Route§({params}) { routes§[@os.Args[0]]({args}) }") + "Route§({args})"
}

// amongPlugins runs every implementation of an interface that has registered itself.
func amongPlugins(e excerpt) (statements, call string) {
	if e.result != "" {
		return "", ""
	}
	plugin := func(name, body string) string {
		return "type " + name + " struct{}\nfunc (" + name + ") Do({params}) {\n" + body + "}\nfunc init() { plugins§ = append(plugins§, " + name + "{}) }\n"
	}
	e.hasInit = true
	return "", e.add("type Plugin§ interface{ Do({params}) }\nvar plugins§ []Plugin§\n"+crowd(plugin("idle{n}Plugin§", "@log.Print({n})"))+plugin("busyPlugin§", "{body}")+
		"func Run§({params}) { for _, plugin := range plugins§ { plugin.Do({args}) } }") + "Run§({args})"
}

// amongCases picks the last case of a switch by a constant.
func amongCases(e excerpt) (statements, call string) {
	leave := ""
	if e.result == "" {
		leave = "return"
	}
	return "", e.add("func Step§(step int, {params}) {result} {\nswitch step {\n"+crowd("case {n}: @log.Print({n})")+
		"case -1:\n{body}"+leave+"\n}\npanic(step)\n}") + "Step§(-1, {args})"
}
