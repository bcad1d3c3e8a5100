// Package goodfranz configures franz-go without fault.
package goodfranz

import (
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
)

// Seeds names the brokers; every other default of the client is sound.
func Seeds() kgo.Opt { return kgo.SeedBrokers(safe.Brokers()...) }

// New returns a client with the defaults.
func New() *kgo.Client {
	client, err := kgo.NewClient(Seeds())
	if err != nil {
		panic(err)
	}
	return client
}
