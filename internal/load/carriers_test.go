package load

import (
	"path/filepath"
	"strings"
	"testing"
)

// withCarrier gives the wrapper of withDependency a package of options, and the app a second command that has those options but no wrapper.
const withCarrier = `
-- app/more.go --
package main

import _ "example.com/dep/bus/options"
-- app/tool/main.go --
package main

import (
	"example.com/dep/bus/options"
	"github.com/IBM/sarama"
)

func main() { sarama.Send(options.Topic) }
-- dep/bus/options/options.go --
package options

const Topic = "logs"
`

func TestFaultsInACarrierAreReported(t *testing.T) {
	for body, want := range map[string]string{
		"func f() { if }":        "more.go:2:15: expected operand",
		"func f() { nowhere() }": "more.go:2:12: undefined: nowhere",
	} {
		root := unpack(t, clientModule, appModule, withDependency, withCarrier, "-- dep/bus/options/more.go --\npackage options\n"+body)
		for range 2 { // the second from the cache
			got := run(t, Options{Dir: filepath.Join(root, "app")}).String()
			if !strings.Contains(got, "package example.com/dep/bus/options does not load") || !strings.Contains(got, want) {
				t.Errorf("%s: got %s, want %s", body, got, want)
			}
		}
	}
}

func TestASyntaxErrorDoesNotHideACarrier(t *testing.T) {
	root := unpack(t, clientModule, appModule, withDependency, `
-- dep/bus/driver.go --
package bus

import _ "example.com/dep/message"
-- dep/message/message.go --
package message

type Publisher interface{ Publish(topic string) }

func f() { if }
`)
	if got := run(t, Options{Dir: filepath.Join(root, "app")}).String(); !strings.Contains(got, "package example.com/dep/message does not load") {
		t.Errorf("got %s, want the syntax error", got)
	}
}

func TestAnotherProgramsCarrierDoesNotHideATypeError(t *testing.T) {
	root := unpack(t, clientModule, appModule, withDependency, withCarrier,
		"-- dep/bus/options/more.go --\npackage options\nfunc f() { if }",
		"-- app/tool/more.go --\npackage main\nfunc f() { nowhere() }")
	if got := run(t, Options{Dir: filepath.Join(root, "app")}).String(); !strings.Contains(got, "undefined: nowhere") {
		t.Errorf("got %s, want the type error", got)
	}
}

func TestAnEditToACarrierInvalidatesTheCache(t *testing.T) {
	root := unpack(t, clientModule, appModule, withDependency, withCarrier)
	opts := Options{Dir: filepath.Join(root, "app"), Patterns: []string{"."}}
	run(t, opts).expect(t, "app orders")
	write(t, root, "-- dep/bus/options/options.go --\npackage options\nfunc f() string { return `more` }")
	run(t, opts).expect(t, "app more orders")
}
