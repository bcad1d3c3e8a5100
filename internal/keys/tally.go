package keys

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/kafkalint/kafkalint/internal/textfile"
)

// Limits on standard input. A repeated key takes no more memory, so any number of lines may come.
const (
	maxLine      = 1 << 20
	maxMemory    = 1 << 30
	memoryPerKey = 80 // besides its bytes
)

// tally counts the messages of each key.
type tally struct {
	distinct []counted // in order of first appearance
	index    map[string]int
	messages int
	memory   int
}

type counted struct {
	key      string
	messages int
}

func newTally() *tally { return &tally{index: map[string]int{}} }

func (t *tally) add(key []byte) {
	t.messages++
	if i, ok := t.index[string(key)]; ok {
		t.distinct[i].messages++
		return
	}
	kept := string(key)
	t.index[kept] = len(t.distinct)
	t.distinct = append(t.distinct, counted{kept, 1})
	t.memory += len(key) + memoryPerKey
}

// read adds each line that is not blank. Spaces around a key are part of it, as they are for the hash.
func (t *tally) read(r io.Reader, memoryLimit int) error {
	lines := bufio.NewScanner(textfile.Decode(r))
	lines.Buffer(nil, maxLine)
	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) > 0 {
			t.add(lines.Bytes())
		}
		if t.memory > memoryLimit {
			return fmt.Errorf("standard input, line %d: the distinct keys take more than %d MiB; a sample shows the same spread", number, memoryLimit>>20)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("standard input, line %d: a key must be shorter than %d MiB; give one key a line", number, maxLine>>20)
	} else if err := lines.Err(); err != nil {
		return fmt.Errorf("standard input: %w", err)
	}
	return nil
}

// all yields each key and its messages. The key's bytes are reused, which spares an allocation for each.
func (t *tally) all(yield func(key []byte, messages int) bool) {
	var key []byte
	for _, k := range t.distinct {
		if key = append(key[:0], k.key...); !yield(key, k.messages) {
			return
		}
	}
}

// hottest returns up to n keys that repeat, the most frequent first.
func (t *tally) hottest(n int) []counted {
	var repeated []counted
	for _, k := range t.distinct {
		if k.messages > 1 {
			repeated = append(repeated, k)
		}
	}
	slices.SortStableFunc(repeated, func(a, b counted) int { return b.messages - a.messages })
	return repeated[:min(n, len(repeated))]
}
