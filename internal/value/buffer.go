package value

// Buffer is memory that slices of bytes can point into.
type Buffer struct {
	Born    int
	Raw     bool // it is a slice or an array of the program's, and not a library's object
	Queued  bool // it has been sent on a channel, so that a receiver may have it or any like it
	Retired bool // the variable that held it has been given another
	Viewed  int  // when the last View of it was taken
	Writes  []*Write
}

// Write is a change to a buffer.
type Write struct {
	At      Origin
	When    int
	Reached Milestone
	Kind    WriteKind
}

// WriteKind says what a write does to the bytes that were there.
type WriteKind uint8

// The kinds of write.
const (
	Fills    WriteKind = iota // it may be what gives an earlier view its content
	Replaces                  // earlier views are spoilt
	Empties                   // they are spoilt by the next write
	Releases                  // the buffer goes to a pool
	Reclaims                  // the caller who lent it has it back
)

// View is what a slice of bytes points into.
type View struct {
	Buffer  *Buffer
	Born    int
	Rewound bool // it is empty and at the start, so that appending overwrites
	// Refill is a write that comes before the view in each pass of a loop, and so spoils the view of the pass
	// before, as buf.Reset() at the top of the body does. Pass is when the view's own pass began.
	Refill *Write
	Pass   int
}

// Viewing returns v as a view of a buffer, or of none if view is nil.
func (v Value) Viewing(view *View) Value {
	if !v.Any(func(a *Atom) bool { return a.View != view }) {
		return v
	}
	return v.Map(func(a Alt) *Atom {
		out := *a.Atom
		out.View = view
		return &out
	})
}

// View returns a view of the one buffer that v points into whenever it is not empty, or nil.
func (v Value) View() (view *View) {
	for _, a := range v {
		switch {
		case a.View == nil && a.IsZero():
		case a.View == nil || view != nil && view.Buffer != a.View.Buffer:
			return nil
		case view == nil || a.View.Born > view.Born:
			view = a.View
		}
	}
	return view
}
