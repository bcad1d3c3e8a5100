// Package keys shows where each client's default partitioner puts given keys.
package keys

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/kafkalint/kafkalint/internal/hashing"
	"github.com/kafkalint/kafkalint/internal/model"
)

// Options says what to place, and on how many partitions.
type Options struct {
	Partitions int
	GrowTo     int      // a larger count to compare with; 0 for none
	Keys       []string // if empty, keys are read from standard input, one a line
}

const (
	maxPartitions = 1_000_000
	fewKeys       = 20 // more than this are charted
)

// Run writes the partition of each key, or for many keys their spread.
func Run(opts Options, stdin io.Reader, stdout io.Writer) error {
	if err := opts.validate(); err != nil {
		return err
	}
	keys := newTally()
	for _, key := range opts.Keys {
		keys.add([]byte(key))
	}
	if len(opts.Keys) == 0 {
		if err := keys.read(stdin, maxMemory); err != nil {
			return err
		}
	}
	if keys.messages == 0 {
		return errors.New("no keys: give them as arguments, or one a line on standard input")
	}

	out := bufio.NewWriter(stdout) // keeps the first write error for Flush
	many := keys.messages > fewKeys
	if !many || len(opts.Keys) > 0 {
		writePlaces(out, keys.distinct, opts)
	}
	if many {
		writeSpread(out, keys, opts)
	}
	if opts.GrowTo > 0 {
		writeGrowth(out, keys, opts)
	}
	fmt.Fprintln(out, "kafka-go's default Balancer is round robin, which ignores the key.")
	return out.Flush()
}

func (o Options) validate() error {
	switch {
	case o.Partitions < 1 || o.Partitions > maxPartitions:
		return fmt.Errorf("-partitions must be the topic's partition count, from 1 to %d", maxPartitions)
	case o.GrowTo != 0 && o.GrowTo <= o.Partitions:
		return fmt.Errorf("-grow-to must be above -partitions (%d): a topic can only gain partitions", o.Partitions)
	case o.GrowTo > maxPartitions:
		return fmt.Errorf("-grow-to must be at most %d", maxPartitions)
	}
	return nil
}

// placer is a default partitioner that hashes the key.
type placer struct {
	scheme       model.Scheme
	clients      string
	spreadsEmpty bool // treats an empty key as no key
}

// placers starts with Java's, which the others are compared with.
var placers = [...]placer{
	{model.Murmur2, "Java, franz-go", false},
	{model.FNV1a, "Sarama", false},
	{model.CRC32, "confluent", true},
}

// anywhere stands for the partition of a key that is not hashed.
const anywhere = -1

func (p placer) place(key []byte, partitions int) int {
	if len(key) == 0 && p.spreadsEmpty {
		return anywhere
	}
	return hashing.Partition(p.scheme, key, partitions)
}

func (p placer) String() string { return fmt.Sprintf("%s (%s)", p.clients, p.scheme) }
