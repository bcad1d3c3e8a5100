package model

import (
	"cmp"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Send is one way for a message to reach a client: one message, one topic, one producer.
type Send struct {
	At       source.Position // the client call
	Message  source.Position // where the message is made
	Entry    source.Position // the innermost call in the user's own code that leads to At
	Callers  []source.Position
	Client   string
	Producer int // index in Program.Producers; -1 if not resolved

	Wrapper *Wrapper // that makes the message; nil if the user does
	// Unheard is a framework's send whose promise is dropped, although only the promise tells of a failure.
	Unheard source.Position
	Await   string // the framework's advice on using that promise

	Topic     Topic
	Key       Key
	Partition Partition

	// KeyFields holds the fields that a real key comes through.
	KeyFields []Field

	// Hints are only gathered if the key is absent.
	Hints Hints

	// Scopes holds the names of the functions, receiver types and packages that make the send.
	Scopes []string

	Repeats bool            // in a loop, or outside main and init
	Retried source.Position // the program's own retry loop around the send, if any

	Timing

	Rejections []Rejection

	Guess   Guess
	Open    bool // see Producer.Open
	Dormant bool // see Producer.Dormant
}

// KeyPlace returns where the user gives the message its key, or would.
func (s *Send) KeyPlace() source.Position { return cmp.Or(s.Key.Supplier, s.Key.At, s.Message) }

// Speculative reports whether s stands only for what an unknown caller might do with code that the program never calls.
func (s *Send) Speculative() bool { return s.Dormant && s.Open }

// Guess marks a send that rests on one of several candidates for an object
// whose identity was lost. The zero value means that nothing was guessed.
type Guess struct {
	Group     int // sends of one group are rival readings of one call
	Candidate int
	Partial   bool // the work on some candidate passed its limit, so that rivals may be missing
}

// Topic is what is known of a topic's name.
type Topic struct {
	// Name is the value, or its default. If Partial, each part that is only
	// known at run time is an asterisk. It is empty if nothing is known.
	Name    string
	Partial bool
	Default bool // the name can be overridden at run time

	// ID is equal for two topics of one program that are certainly the same, named or not.
	ID string

	// Carriers are the fields, variables and environment variables that the name came through, nearest first.
	Carriers []string
	// Holders are those that hold the whole name, and not a piece of it, nearest first.
	// For a default, they go on with those that override it.
	Holders []string
	// Through holds the places that it came through, and their declarations.
	Through []source.Position
	// Origin is where the name is written.
	Origin source.Position
	// Supplier is the wrapper call that passes it in, if any.
	Supplier source.Position
}

// Named reports whether the whole name is known, if only as a default.
func (t Topic) Named() bool { return t.Name != "" && !t.Partial }

// Fixed reports whether the code settles the whole name.
func (t Topic) Fixed() bool { return t.Named() && !t.Default }

// KeyKind classifies a key.
type KeyKind string

// The kinds of key.
const (
	KeyUnknown   KeyKind = "unknown"     // the whole message comes from elsewhere
	KeyMissing   KeyKind = "none"        // omitted or nil on every path
	KeyFresh     KeyKind = "fresh"       // made for the one message and used for nothing else
	KeyEmpty     KeyKind = "empty"       // empty but not nil
	KeyConstant  KeyKind = "constant"    // the same for every message
	KeyTopicName KeyKind = "topic-name"  // the topic's own name
	KeyBoolean   KeyKind = "boolean"     // true or false
	KeyEnum      KeyKind = "enumeration" // one of under ten values
	KeyMixed     KeyKind = "mixed"       // differs by path, and is never a real key
	KeyReal      KeyKind = "real"
)

// Key is what is known of a message's key.
type Key struct {
	Kind KeyKind
	// Text is the constant, the source of a fresh key, or the name that carries any other.
	Text string
	// Default means that Kind holds while flags and variables keep their defaults.
	Default bool
	// OptIn means that a real key is set only when somebody overrides a default.
	OptIn bool
	// Generated means that the program makes the key up. It is real even so if it is also kept, as a new entity's ID is.
	Generated bool
	// Untraced means that it is not known to hold input that differs between messages. A buffer, say, may have been given a constant or the time.
	Untraced bool

	At       source.Position // where the message gets it, if anywhere
	Supplier source.Position // the wrapper call that passes it in, if any
	Returned source.Position // where it is written, if a function returns it to the message's maker
}

// IsReal reports whether the key tells messages apart in a way that their order may rest on.
func (k Key) IsReal() bool { return k.Kind == KeyReal || k.Kind == KeyEnum || k.Kind == KeyBoolean }

// IsAbsent reports whether there is no key that two messages could share.
func (k Key) IsAbsent() bool { return k.Kind == KeyMissing || k.Kind == KeyFresh }

// IsUniform reports whether the key has only one or two values.
func (k Key) IsUniform() bool {
	return k.Kind == KeyConstant || k.Kind == KeyEmpty || k.Kind == KeyTopicName || k.Kind == KeyBoolean
}

// PartitionUse is what a message says about its own partition.
type PartitionUse uint8

// The uses of a message's Partition field.
const (
	PartitionUnknown PartitionUse = iota // inherited, or not the same on every path
	PartitionUnset
	PartitionZero // a constant 0
	PartitionAny  // a constant -1
	PartitionChosen
)

// Partition is a message's Partition field, and what the client makes of it.
type Partition struct {
	Use PartitionUse
	At  source.Position // where it is set, if anywhere

	// Binding means that the client obeys the field, or a partition fixed
	// beforehand, without asking the producer's partitioner.
	Binding bool
}
