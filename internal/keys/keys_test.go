package keys

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/kafkalint/kafkalint/internal/hashing"
)

// run returns the output with each run of spaces made one.
func run(t *testing.T, opts Options, stdin string) string {
	t.Helper()
	var out, squeezed strings.Builder
	if err := Run(opts, strings.NewReader(stdin), &out); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		squeezed.WriteString(strings.Join(strings.Fields(line), " ") + "\n")
	}
	return squeezed.String()
}

func expect(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("%q is missing from\n%s", part, output)
		}
	}
}

func numbered(n int) string {
	var keys strings.Builder
	for i := range n {
		fmt.Fprintf(&keys, "customer-%d\n", i)
	}
	return keys.String()
}

func TestFewKeys(t *testing.T) {
	// "foobar" hashes to -790332482 (Kafka's own test), 0xbf9cf968 (FNV-1a) and 0x9ef61f95 (CRC-32).
	row := fmt.Sprintf("foobar %d %d %d\n", (-790332482&0x7fffffff)%12, (1<<32-0xbf9cf968)%12, 0x9ef61f95%12)
	output := run(t, Options{Partitions: 12, Keys: []string{"foobar", "", "a\tb\x1b[0m", "x "}}, "unread")
	expect(t, output, row, "\n\"\" 9 3 any\n", `"a\tb\x1b[0m"`, `"x "`, "round robin")
	expect(t, run(t, Options{Partitions: 1, GrowTo: 12}, "foobar"), fmt.Sprintf("foobar 0 -> %d ", (-790332482&0x7fffffff)%12))
}

func TestInputAsPeopleSaveIt(t *testing.T) {
	const clean = "é-1\nb\nb\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("é-1\r\nb\r\nb\r\n")
	if err != nil {
		t.Fatal(err)
	}
	opts := Options{Partitions: 1000}
	for _, input := range []string{"\ufeff" + clean, "é-1\r\nb\r\nb", "\né-1\n \t\nb\n\r\nb\n\n", utf16} {
		if got, want := run(t, opts, input), run(t, opts, clean); got != want {
			t.Errorf("%q gave\n%swant\n%s", input, got, want)
		}
	}
	if got, want := run(t, opts, "\x80\x01\n"), run(t, Options{Partitions: 1000, Keys: []string{"\x80\x01"}}, ""); got != want {
		t.Errorf("bytes that are not UTF-8 were changed:\n%s", got)
	}
}

func TestManyKeys(t *testing.T) {
	output := run(t, Options{Partitions: 4}, numbered(100)+strings.Repeat("whale\n", 900))
	expect(t, output, "Messages: 1000. Distinct keys: 101.", strings.Repeat("#", barWidth)+" 9", "whale 900 (90.0%)", "busiest / mean 3.", "keys unlike Java 0.0% ")
	expect(t, run(t, Options{Partitions: 5000}, numbered(100)), "The 128 busiest")
}

func TestShareThatMoves(t *testing.T) {
	keys := newTally()
	if err := keys.read(strings.NewReader(numbered(20_000)), maxMemory); err != nil {
		t.Fatal(err)
	}
	// Under a uniform hash a key stays with probability gcd(from, to) / to.
	for to, want := range map[int]int{24: 10_000, 16: 15_000} {
		for _, p := range placers {
			if got := grow(keys, p, 12, to).keys; got < want-400 || got > want+400 {
				t.Errorf("%s, 12 to %d: %d keys move, want about %d", p, to, got, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]struct {
		opts  Options
		stdin io.Reader
	}{
		"-partitions must":    {Options{}, nil},
		"from 1 to":           {Options{Partitions: maxPartitions + 1}, nil},
		"can only gain":       {Options{Partitions: 4, GrowTo: 4}, nil},
		"-grow-to must be at": {Options{Partitions: 4, GrowTo: maxPartitions + 1}, nil},
		"no keys":             {Options{Partitions: 4}, strings.NewReader("\n\n")},
		"line 2: a key must":  {Options{Partitions: 4}, strings.NewReader("a\n" + strings.Repeat("x", maxLine))},
		"input: unplugged":    {Options{Partitions: 4}, iotest.ErrReader(errors.New("unplugged"))},
	} {
		if err := Run(c.opts, c.stdin, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if err := newTally().read(strings.NewReader(numbered(20_000)), 1<<20); err == nil {
		t.Error("the limit on distinct keys was not applied")
	}
}

// BenchmarkMillionKeys compares the whole command with the hashing that it cannot do without.
func BenchmarkMillionKeys(b *testing.B) {
	input := numbered(1_000_000)
	b.Run("command", func(b *testing.B) {
		for b.Loop() {
			if err := Run(Options{Partitions: 12, GrowTo: 16}, strings.NewReader(input), io.Discard); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("hashing", func(b *testing.B) {
		raw := []byte(input)
		for b.Loop() {
			for key := range bytes.FieldsSeq(raw) {
				for _, p := range placers {
					hashing.Partition(p.scheme, key, 12)
					hashing.Partition(p.scheme, key, 16)
				}
			}
		}
	})
}
