package client

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Producer is a producer while the program is being followed.
type Producer struct {
	Client     *Client
	Origin     value.Origin
	Type       *ir.Type
	Model      model.Producer // the client fills in settings, rejections and results
	Object     *value.Object  // if the producer is a struct whose fields are its settings
	Configured value.Origin   // where its configuration object is made, if it has one
	Topic      value.Value    // that its messages get, if its settings give one and it has no Object
	State      any            // the client's own

	// MayOnlyConsume means that it is left out of the model unless something is sent with it.
	MayOnlyConsume bool
	// Consumes means that it is set up to consume, so that it is no candidate for a producer whose origin is lost.
	Consumes bool
	// Connectionless means that it is only the settings of one request, and costs nothing to make.
	Connectionless bool
	// Settle, if set, reads the settings that can change after construction.
	// It is called at the first send, or at the end if there is none.
	Settle func()
	// Finish, if set, is called at the end, when Uses and Escapes are complete.
	Finish func()

	// The host keeps the rest.
	Uses    []*Use
	Escapes bool      // code that cannot be seen can get at it
	Lost    *Producer // see Host.Unresolved; nil for that producer itself
}

// Use is something done with a producer.
type Use struct {
	What    string
	At      value.Origin
	Repeats bool        // it is in a loop, or outside main and init
	Dormant func() bool // whether it is in code that a command never calls
	// AfterHandler reports whether it is in middleware, once the handler that this runs has returned.
	AfterHandler func() bool
	// Relays are the channels to which a dependency passes on what it reads from a result channel.
	Relays []*value.Channel
	// Goroutine is equal for the uses in one goroutine. Waits reports whether that
	// later blocks for something, and Signals whether it later wakes another.
	Goroutine      int
	Waits, Signals func() bool
}

// Position returns the place of the use.
func (u *Use) Position() source.Position { return u.At.Position() }

// All returns the uses of one kind.
func (p *Producer) All(what string) []*Use {
	return slices.DeleteFunc(slices.Clone(p.Uses), func(u *Use) bool { return u.What != what })
}

// May reports whether what may be done with p, in code that is seen or not.
func (p *Producer) May(what string) bool {
	return p.Escapes || slices.ContainsFunc(p.All(what), (*Use).counts) || p.Lost != nil && p.Lost.May(what)
}

// counts reports whether u is more than a wrapper's relay to a channel that nobody reads in turn.
func (u *Use) counts() bool {
	return len(u.Relays) == 0 || slices.ContainsFunc(u.Relays, func(c *value.Channel) bool { return c.MayBeRead() })
}

// SendAsync records a send that returns before its result is known.
func (p *Producer) SendAsync(c *Call, use *Use) *model.AsyncCall {
	call := &model.AsyncCall{At: c.At.Position(), Entry: c.At.Entry().Position(), Name: c.Func.Base(), Repeats: use.Repeats}
	p.Model.Results.Calls = append(p.Model.Results.Calls, call)
	return call
}

// Reject records a configuration that the client refuses, at the first of the places that is valid.
func (p *Producer) Reject(problem, advice string, remedy model.Remedy, places ...source.Position) {
	p.Model.Rejections = append(p.Model.Rejections, Rejection(problem, advice, remedy, append(places, p.Origin.Position())...))
}

// Rejection places a rejection at the first of the places that is the user's, or else the first that is valid,
// and relates it to another. The remedy is only kept if no earlier valid place was passed over.
func Rejection(problem, advice string, remedy model.Remedy, places ...source.Position) model.Rejection {
	places = append(slices.DeleteFunc(places, func(p source.Position) bool { return !p.IsValid() }), source.Position{}, source.Position{})
	if i := slices.IndexFunc(places, source.Position.Editable); i > 0 {
		places[0], places[1], remedy = places[i], places[0], ""
	}
	return model.Rejection{At: places[0], Other: places[1], Problem: problem, Advice: advice, Remedy: remedy}
}

// The uses that mean the same in every client.
const (
	Closed     = "close"
	Flushed    = "flush"
	Unattended = "unattended" // a send whose result nothing can be waiting for
	Attended   = "attended"   // a send whose result is waited for, if the goroutine blocks afterwards
)

// NoteUnflushed records where p is closed with messages in its buffer, for clients whose Close drops them.
func (p *Producer) NoteUnflushed() {
	if p.May(Flushed) || len(p.All(Closed)) == 0 {
		return
	}
	counts := func(u *Use) bool { return p.Model.Dormant || !u.Dormant() }
	buffered := slices.IndexFunc(p.Uses, func(u *Use) bool {
		return (u.What == Unattended || u.What == Attended && !u.Waits()) && counts(u)
	})
	if buffered < 0 {
		return
	}
	closes := slices.DeleteFunc(p.All(Closed), func(u *Use) bool { return !counts(u) })
	if len(closes) == 0 {
		return
	}
	p.Model.Results.Closed, p.Model.Results.Buffered = closes[0].Position(), p.Uses[buffered].Position()
}

// NoteMiddleware excuses the sends that have a request's context, if middleware flushes p before the request ends.
func (p *Producer) NoteMiddleware() {
	flushes := slices.Concat(p.All(Flushed), p.Lost.All(Flushed))
	for _, call := range p.Model.Results.Calls {
		if call.Request.IsValid() && slices.ContainsFunc(flushes, func(u *Use) bool { return u.AfterHandler() }) {
			call.Request = source.Position{}
		}
	}
}

// Unsound returns those of the options that a producer may be given a known, unsound value for.
func Unsound(p *model.Producer, options ...string) []string {
	return slices.DeleteFunc(options, func(name string) bool {
		return !slices.ContainsFunc(p.Option(name), func(sound model.Choice[bool]) bool { return sound.Known && !sound.Value })
	})
}
