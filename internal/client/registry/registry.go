// Package registry lists the clients that kafkalint knows.
package registry

import (
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/confluent"
	"github.com/kafkalint/kafkalint/internal/client/franz"
	"github.com/kafkalint/kafkalint/internal/client/kafkago"
	"github.com/kafkalint/kafkalint/internal/client/sarama"
)

// All is every client.
var All = []*client.Client{&sarama.Client, &franz.Client, &kafkago.Client, &confluent.Client}

// Owner returns the client that a package belongs to, or nil. A client's examples are programs like any other.
func Owner(path string) *client.Client {
	for _, c := range All {
		for _, module := range c.Modules {
			if rest, ok := strings.CutPrefix(path, module); ok && (rest == "" || rest[0] == '/') && !strings.Contains(rest, "/example") {
				return c
			}
		}
	}
	return nil
}

// IsAPI reports whether the package with this path and name is part of a client library. Such a package is
// never summarised: its meaning is built in. The commands and external tests in a client's repository are not.
func IsAPI(path, name string) bool {
	return Owner(path) != nil && name != "main" && !strings.HasSuffix(name, "_test")
}

// Named returns the client with the given name, or nil.
func Named(name string) *client.Client {
	for _, c := range All {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// CConstant returns the value of a C constant that a client exports to Go, for loaders that do not run cgo.
func CConstant(name string) (int, bool) {
	for _, c := range All {
		if n, ok := c.CConstants[name]; ok {
			return n, true
		}
	}
	return 0, false
}
