package metamorphic

import (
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

// amongCases picks the last case of a switch by a constant.
func amongCases(e excerpt) (statements, call string) {
	leave := ""
	if e.result == "" {
		leave = "return"
	}
	return "", e.add("func Step§(step int, {params}) {result} {\nswitch step {\n"+crowd("case {n}: @log.Print({n})")+
		"case -1:\n{body}"+leave+"\n}\npanic(step)\n}") + "Step§(-1, {args})"
}
