// Package known says what the functions of other libraries do, for the code that does not follow them.
// A library is known by its import path: a name alone proves nothing.
package known

import (
	"path"
	"strings"
	"sync"

	"golang.org/x/mod/module"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Trait is a set of facts about a function or a type.
type Trait uint64

// The traits.
const (
	Exits    Trait = 1 << iota // it never returns
	Observes                   // it logs or counts what it is given, which changes nothing for the program
	Pure                       // it neither changes nor keeps what it is given
	Keeps                      // it may keep what it is given, and does not change it
	Decodes                    // it fills in whatever it is given
	Fills                      // it writes to the bytes of its first argument
	Blocks                     // it waits for something
	Wakes                      // it wakes a goroutine that waits
	NonNil                     // its first result is never nil or empty
	Reshapes                   // its first result is its input in another form

	Clock  // it gives the time
	Random // it gives a random value
	NewID  // it gives a new ID
	Counts // it gives the next value of a counter

	Flags       // it defines command-line flags as package flag does, or is a type that does so by its fields
	Commands    // it gives access to the flags of a command
	Settings    // it reads settings by key, and may be told their defaults
	Environment // it reads the environment variable that it is given, with any second argument as the default
	Configures  // what it gives or decodes is the program's settings
	Supplies    // a dependency-injection framework passes on the values that it is given

	Describes // it gives a fact about a type, the program or the machine
	Inputs    // it is or gives the program's arguments, its standard input, or the names of files
	Files     // it opens or reads a file, which may well hold the program's settings

	Maps    // it calls its second argument on each element of its first, and returns the results
	Visits  // it calls its second argument on each element of its first
	Selects // it returns some of the elements of its first argument
	Sorts   // it changes the order of the elements of its first argument

	Batches // it makes an object that hands items to its function in batches, or gives such an object an item
	Spawns  // it runs the function that it is given in a goroutine
	Limits  // it sets how many of those run at once
	Pools   // it belongs to a pool of workers, whose number is the first argument of its constructor
	Locks   // it takes a mutex
	Unlocks // it gives one up
	Marks   // it adds a key to a set, and tells whether it was there
	Sleeps  // it waits for the time that it is given
	Streams // it takes the next item of a stream
	Queries // it takes the next row of a query, or all of them

	Buffers  // it is a type of buffer, or its first result is one
	Views    // its first result points into its receiver's buffer
	Gathers  // its first result comes from what has been written to its receiver, or put in it
	Advances // it overwrites that buffer
	Empties  // it lets the next write overwrite that buffer
	Aliases  // the bytes that it returns point into its first argument
	Loads    // it reads into the bytes of its last argument
	Releases // it puts its argument in a pool

	Hashes // it belongs to a hash that is none of those which Kafka clients partition by

	Extends // the context that it returns is its first argument with more values

	Replicates // it reads a database's replication stream

	Proceeds // middleware calls it to run the handlers that come next

	Request     // a type: a function that takes one is a request handler
	Transaction // a type: a function that takes one is run in a database transaction
)

// Defaulters are the names by which code that gives settings their defaults can be found.
var Defaulters = []string{"SetDefault", "Flags", "PersistentFlags", "BindPFlag", "BindPFlags", "StringFlag", "BoolFlag", "IntFlag", "FlagBase"}

// Replicators are the names by which code reads a replication stream with a library that has other uses too.
var Replicators = []string{"ReplicationConn", "ReplicationConnect"}

// Has reports whether t has any of the traits.
func (t Trait) Has(traits Trait) bool { return t&traits != 0 }

// Of returns the traits of a function, a method, a type or a variable.
func Of(name ir.Ref) Trait {
	if traits, ok := traitsOf.Load(name); ok {
		return traits.(Trait)
	}
	var traits Trait
	for _, f := range factsOf(name.Pkg) {
		if f.names == "" || matches(f.names, name) {
			traits = traits&^f.except | f.traits
		}
	}
	traitsOf.Store(name, traits)
	return traits
}

// traitsOf remembers the answers of Of, which the flow asks for at nearly every call.
var traitsOf sync.Map

// OfPackage returns the traits that the table gives a package as a whole.
func OfPackage(pkg string) Trait { return Of(ir.Ref{Pkg: pkg}) }

// fact gives traits to some names of a library, and takes away others that earlier facts gave them.
type fact struct {
	// names are separated by spaces, and may end in an asterisk. One with a dot is a method of
	// that type, and one without is any function, method or type. None means all.
	names          string
	traits, except Trait
}

func matches(patterns string, name ir.Ref) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		subject := name.Base()
		if strings.Contains(pattern, ".") {
			subject = name.Name
		}
		if prefix, open := strings.CutSuffix(pattern, "*"); subject == pattern || open && strings.HasPrefix(subject, prefix) {
			return true
		}
	}
	return false
}

var byPath = sync.OnceValue(func() map[string][]fact {
	index := map[string][]fact{}
	for _, library := range libraries {
		for pkg := range strings.FieldsSeq(library.paths) {
			index[pkg] = append(index[pkg], library.facts...)
		}
	}
	return index
})

// factsOf finds a package under its own path, or under one that ends in "/..." above it. Major versions make no difference.
func factsOf(pkg string) []fact {
	for suffix := ""; pkg != "." && pkg != "/"; pkg, suffix = path.Dir(pkg), "/..." {
		unversioned, _, _ := module.SplitPathVersion(pkg)
		for _, key := range [...]string{pkg + suffix, unversioned + suffix, unversioned + "/..."} {
			if facts, ok := byPath()[key]; ok {
				return facts
			}
		}
	}
	return nil
}
