// Package client is the boundary between the value flow and the Kafka client
// libraries. Each folder below it says what one library's API means; the flow
// knows no library, and a library knows no rule.
package client

import (
	"path"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Client describes one library.
type Client struct {
	Name    string
	Modules []string // the import path prefixes that belong to it

	// Package is the last element of the import path of the package that produces, without a version.
	Package string
	// Producers names its types whose values produce. One whose origin is lost stands for any construction of it.
	Producers []string
	// Sends names their methods that send.
	Sends []string
	// Uses names their methods that flush, close, read results or begin a transaction.
	Uses []string
	// Common names those of Uses that so many other types have that they are only sought where the client is imported.
	Common []string
	// Signatures gives the signatures of those Uses that mention no type of the client's,
	// so that they can be recognised in an interface that the user declares.
	Signatures map[string]*ir.Type
	// Raw names, with their receivers, the methods that send without one of Producers.
	Raw []string
	// Admin names, without their receivers, the methods that create or change topics.
	Admin []string
	// Polls names, with their receivers, the methods and fields that give a consumer its next messages.
	Polls []string
	// Visits names, without their receivers, the methods that call their argument for each of those messages in turn.
	Visits []string
	// Message names its type of message, Delivered the type that a consumer gets, and Report the one on a channel of the user's for results.
	Message, Delivered, Report string

	// These three tell what a wrapper lets its user change.
	Configs []string                  // the types that hold all of a producer's settings
	Aspects map[model.Aspect][]string // the fields, options, properties and methods that set each aspect
	Keyers  []string                  // the functions that make a message with a key

	// CConstants gives the C constants that it exports to Go, for loaders that do not run cgo.
	CConstants map[string]int

	// Interpret gives the first result of a call, or nil to leave it symbolic.
	Interpret func(*Call) value.Value
	// Literal, if set, is told of each composite literal of one of its struct types.
	Literal func(*Call, *value.Object)

	// Advice says, as an imperative clause, how to apply a remedy in the given version.
	Advice func(remedy model.Remedy, version string) string
	// Caveat, if set, returns what to append to that advice for one producer, with its leading punctuation.
	Caveat func(model.Remedy, *model.Producer) string
	// Hashers are its built-in partitioners that hash keys.
	Hashers Hashers
	// Library is how its package is known in source files.
	Library *edit.Library
	// Fix, if set, applies a remedy, or returns nil if no edit is known to be safe.
	Fix func(Repair) *finding.Fix
}

// HasProducers reports whether one of the client's packages is the one that produces.
func (c *Client) HasProducers(pkg string) bool {
	return strings.TrimSuffix(path.Base(pkg), ".v1") == c.Package
}

// IsProducer reports whether one of the client's types is among Producers.
func (c *Client) IsProducer(t ir.Ref) bool {
	return slices.Contains(c.Producers, t.Name) && c.HasProducers(t.Pkg)
}

// Repair asks for an edit.
type Repair struct {
	Remedy   model.Remedy
	At       source.Position // of the finding; the edit must be in the same file
	Kin      *Kin            // of all the programs that are known
	Clients  []*Client       // all that there are
	Files    *edit.Files
	Producer *model.Producer // nil if not resolved
	Send     *model.Send     // nil unless the fault is in a message
}

// Host is what the value flow does for a client.
type Host interface {
	// Field reads a chain of fields or map keys, through pointers. A zero entry may come as an implicit Nil.
	Field(v value.Value, path ...string) value.Value
	// Sharpen runs read with its questions optional: they have a small budget, and leave nothing unresolved.
	Sharpen(read func())
	// Key is Field for the key of a message, which is not traced as far.
	Key(message value.Value, field string) value.Value
	// Held returns what the program has put in a field of a struct that is known, and seeks no further.
	Held(message value.Value, field string) value.Value
	// Each runs visit on every alternative of v, as separate branches.
	Each(v value.Value, visit func(value.Alt))
	// Elements runs visit on the elements of a list in order, each on the paths that have it.
	Elements(list value.Value, visit func(value.Alt))
	// Put sets an entry of the maps or structs that v is or points to.
	Put(v value.Value, key, entry value.Value, at value.Origin)

	// Invoke calls a method of user code, if the receiver has it.
	Invoke(receiver value.Alt, method string, at value.Origin, args ...value.Value)
	// Callback notes that the library will call fn.
	Callback(fn value.Value, at value.Origin)
	// Assigned reports whether the program assigns a package variable anywhere.
	Assigned(variable ir.Ref) bool
	// Version returns the version of the module that provides a package, or "".
	Version(pkg string) string
	// Examine finds out what a partitioner does.
	Examine(partitioner *value.Atom, dialect *probe.Dialect) (model.Partitioner, bool)

	// Register adds a producer and returns the one to use, which is an earlier one if this code is being run again.
	Register(*Producer) *Producer
	// Unresolved returns the producer that stands for all those of a client whose origin is lost.
	Unresolved(*Client) *Producer
	// Use records something done with a producer, under a name of the client's choice.
	Use(p *Producer, what string, at value.Origin) *Use
	// Wait records that the running code blocks until something completes.
	Wait()
	// OnCancel arranges for drop to be called if the function that made ctx cancels it without waiting first.
	OnCancel(ctx value.Value, drop func(cancel value.Origin))
	// OnRequestEnd does the same for the context of an HTTP request, if the handler returns without waiting.
	OnRequestEnd(ctx value.Value, drop func(taken value.Origin))
	// Stall returns a send on p's channel that blocks the only loop which reads the result channel of the given uses, or nowhere.
	Stall(p *Producer, what string) value.Origin

	Send(*Producer, Message)
	Change(Change)
}

// Message is one message as it is given to a client.
type Message struct {
	At                    value.Origin // the client call
	Made                  value.Origin
	Topic, Key, Partition value.Value
	Value                 value.Value // as far as it is known without asking
	Alone                 bool        // the call is written with this one message
	Retained              bool        // the client reads its bytes after the send has returned
	// WrapsKey means that the client tests an interface for nil, so that a nil slice inside it is a key.
	WrapsKey   bool
	Binding    Binding
	Rejections []model.Rejection
}

// Binding says when a client bypasses its partitioner.
type Binding uint8

// The bindings.
const (
	Never     Binding = iota
	UnlessAny         // it obeys the message's partition, unless that is -1
	Always
)
