package model

import "github.com/kafkalint/kafkalint/internal/source"

// Results is what becomes of the results of a producer's asynchronous sends.
type Results struct {
	Route Route

	// Failures and Successes are the producer's own outlets. A client with one outlet for both only has Failures.
	Failures, Successes Outlet
	Logged              bool // failures may also show in a logger, a hook or a transaction's commit
	Collected           bool // Close returns the unread failures to somebody, and the sends are too few to fill a buffer

	Calls []*AsyncCall

	// Closed is a call that drops what is buffered, with no flush anywhere, and Buffered a send that nothing has waited for by then.
	Closed, Buffered source.Position
}

// Route is the way in which a client gives results.
type Route uint8

// The routes.
const (
	Returns      Route = iota // from the send itself
	Channels                  // on one channel for failures and one for successes
	Promises                  // to a function that each send is given
	Completion                // to one function of the producer's
	EventReports              // on a channel that a send is given, or else on the producer's
)

// Outlet is a channel or a function of the producer's that gets results.
type Outlet struct {
	On   Setting[bool]
	Read bool // something may look at them
	// Stall is a send that blocks the one loop which reads them, if any.
	Stall source.Position
}

// AsyncCall is a send that returns before its result is known.
type AsyncCall struct {
	At, Entry source.Position // the client call, and the innermost call in the user's own code that leads to it
	Name      string
	Repeats   bool

	Fate    Fate
	Taker   source.Position // where the callback for its result is given, or the channel for it is made
	Leaves  source.Position // where that channel's reader can give up
	Open    bool            // a caller outside the program supplies the callback
	Signals bool            // the callback may wake somebody who waits for it

	// These are only set if nothing waits for the result before the context ends.
	Cancelled source.Position // where its context is cancelled
	Request   source.Position // where its context is taken from an HTTP request
}

// Fate is what happens to the result of one send.
type Fate uint8

// The fates.
const (
	Taken     Fate = iota // a function or a channel of its own may get it
	Shared                // it goes to the producer's outlet
	Ignored               // its function or channel never looks at it
	Abandoned             // its channel has no room for it, and the only reader can give up
)
