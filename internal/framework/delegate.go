package framework

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Delegate is a method by which a handler has its framework send. The way from there to
// the producer leads through a consumer group's callbacks, and so cannot be followed.
type Delegate struct {
	Method     ir.Ref
	Topic, Key int    // the places among its arguments, or Implied
	Client     string // that sends
	Maker      string // the method, in the same package, that makes the producer
}

// Implied is the place of a topic or a key that the framework supplies.
const Implied = -1

// Delegates lists them all.
var Delegates = []Delegate{gokaContext("Emit", 0, 1), gokaContext("Loopback", Implied, 0), gokaContext("SetValue", Implied, Implied)}

func gokaContext(method string, topic, key int) Delegate {
	return Delegate{ir.Ref{Pkg: "github.com/lovoo/goka", Name: "Context." + method}, topic, key, "sarama", "Processor.Run"}
}

// DelegateOf returns the delegate that a method is, if it is one.
func DelegateOf(method ir.Ref) (Delegate, bool) {
	if i := slices.IndexFunc(Delegates, func(d Delegate) bool { return d.Method == method }); i >= 0 {
		return Delegates[i], true
	}
	return Delegate{}, false
}
