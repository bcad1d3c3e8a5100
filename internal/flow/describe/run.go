// Package describe turns what a run of the flow has seen into the model: which kind of key a
// send has, which call supplies it, and how long a producer lives.
package describe

import (
	"cmp"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Run is what one run has seen.
type Run struct {
	*calc.Calc
	Producers []*Producer
	Sends     []*Send
	Changes   []*model.TopicChange
	Gaps      []model.Gap
	// Unsent means that the program has sends which were not reached, so that any producer may be in use.
	Unsent bool
	// Unfinished holds the guesses under which a call that leads to a site was not followed.
	Unfinished map[*value.Choice]bool
	// Overwritten holds the places that make constant bytes which are later changed in place.
	Overwritten map[value.Origin]bool

	makers map[*ir.Node]*model.Wrapper // by message
}

// Producer is what the flow knows of a client's producer.
type Producer struct {
	*client.Producer
	Born         int
	KeptSince    int // the birth of the oldest cell that holds it
	Scope        *Scope
	Task         *order.Task
	Root         *ir.Func // the function that its task began with
	ClosedAtHome bool     // the scope that makes it also closes it, whatever happens
	Held         bool     // it has been put in a field, a map or a package variable, or handed out
	Optional     bool     // it is only made if a framework chooses its Kafka driver over others at run time
	Sends        []*Send

	settled  bool
	likeness string
	number   int // in the model
}

// Settle reads the settings that can change after construction, unless that has been done.
func (p *Producer) Settle() {
	if p.Producer.Settle != nil && !p.settled {
		p.settled, p.likeness = true, ""
		p.Producer.Settle()
	}
}

// Replace puts in the place of p what the same code has made on another pass.
func (p *Producer) Replace(made *client.Producer) {
	made.Uses, made.Escapes, made.Model.Results.Calls = p.Uses, p.Escapes, p.Model.Results.Calls
	*p.Producer, p.settled, p.likeness = *made, false, ""
}

// Send is one message to one topic.
type Send struct {
	client.Message
	Circumstances
	Client      *client.Client
	Producer    *Producer // nil if not resolved
	Destination value.Alt
	Overrides   value.Value // what can take the destination's place at run time
	Scope       *Scope
	Task        *order.Task
	Pass        int      // when the pass of a loop began in which the message was made, if there is one
	Root        *ir.Func // the function that its task began with
	Guess       Guess

	summary string
}

// Guess records that code was run on a candidate for a lost object.
type Guess struct {
	value.Literal
	Site *ir.Node // the call that was made on the candidate; nil for an entry point
	Open bool     // a caller outside the program could supply another
	// Driver is set if the guess is which of its drivers a framework uses.
	Driver *value.Choice
	// Unsure would show whether an interface holds a candidate at all, rather than something else that implements it.
	Unsure []value.Question
}

// Scope is code that may run many times: a loop's body, a request handler or some other callback.
type Scope struct {
	Parent   *Scope
	At       value.Origin
	Born     int
	Branches int // the undecided ones that were under way when it began
	Handler  string
	Forwards bool           // the handler is only known by a message that it takes, as a wrapper's method does too
	Callback bool           // nothing is known of when it runs
	Loop     bool           // a loop that is not run item by item
	Visits   bool           // a function that a client calls for each message, as if it were the body of a loop
	Batch    bool           // the messages of one batch
	Retry    bool           // a loop that goes round again only after a failure
	Item     value.Value    // what a range loop visits
	Feeds    []value.Origin // the channel sends whose items it has received
	Again    func()         // runs a loop once more
	Course
}

// AssignSends gives each producer its sends, once the run is over.
func (r *Run) AssignSends() {
	r.Sends = slices.DeleteFunc(r.Sends, func(s *Send) bool { return s.superseded() || s.Producer != nil && s.Producer.Optional })
	for _, s := range r.Sends {
		if s.Producer != nil {
			s.Producer.Sends = append(s.Producer.Sends, s)
		}
	}
}

// superseded reports whether s stands for what a channel might bring, and the real items have since been followed.
func (s *Send) superseded() bool {
	return slices.ContainsFunc(slices.Concat(value.Value{s.Destination}, s.Key), func(a value.Alt) bool {
		return a.Kind == value.Unknown && a.Opaque.Awaits != nil && len(a.Opaque.Awaits.Items) > 0
	})
}

// Describe fills in the model.
func (r *Run) Describe(out *model.Program) {
	lost := map[*client.Client]bool{}
	for _, s := range r.Sends {
		lost[s.Client] = lost[s.Client] || s.Producer == nil
	}
	for _, p := range r.Producers {
		if p.MayOnlyConsume && len(p.Sends) == 0 && (p.Consumes || !r.Unsent) {
			continue
		}
		if p.Optional {
			r.Gaps = append(r.Gaps, model.Gap{At: p.Origin.Entry().Position(), Reason: "whether this is Kafka is only known at run time"})
			continue
		}
		p.number = len(out.Producers)
		described := p.Model
		described.At, described.Callers, described.PerMessage = p.Origin.Position(), callers(p.Origin), p.perMessage()
		if made := constructor(p.Origin); made.Node != nil {
			described.Callers = append([]source.Position{made.Position()}, callers(made)...)
		}
		described.Wrapper = r.wrapperOf(p)
		described.Idle = len(p.Sends) == 0 && !lost[p.Client] && !r.Unsent && (!p.Escapes || p.Model.Dormant && out.Command)
		out.Producers = append(out.Producers, &described)
		if out.Command && len(p.Sends) == 0 && !described.Dormant && !p.Connectionless && (p.Escapes || described.At.Class == source.Dependency) {
			r.Gaps = append(r.Gaps, model.Gap{At: described.Place(), Reason: "no send was found for this producer, which a library has"})
		}
	}
	r.makers = map[*ir.Node]*model.Wrapper{}
	r.describeSends(out)
	out.Admin = r.Changes
	slices.SortFunc(r.Gaps, func(a, b model.Gap) int { return cmp.Or(source.Compare(a.At, b.At), cmp.Compare(a.Reason, b.Reason)) })
	out.Gaps = slices.Compact(r.Gaps)
}

// maxCallers bounds the calls that the model lists for a producer or a send.
const maxCallers = 8

// callers lists the calls in the user's code that lead to o.
func callers(o value.Origin) []source.Position {
	var out []source.Position
	for f := o.Frame; f != nil && f.Call.Node != nil && len(out) < maxCallers; f = f.Call.Frame {
		if at := f.Call.Position(); at.Class != source.Dependency {
			out = append(out, at)
		}
	}
	return out
}
