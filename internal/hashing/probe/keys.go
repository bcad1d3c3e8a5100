package probe

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

const (
	typicalCount = 12  // partitions, in most probes
	largeCount   = 100 // at which two hashes of one key seldom agree by chance
	glanceSize   = 8   // ordinary keys that are enough to have one of each kind
	surveySize   = 24  // ordinary keys, where all of them would be too many
	repeats      = 8   // sends of one key, enough to show that its partition varies
	maxConstants = 24
	maxTopics    = 4
	maxKeyLength = 1024
)

// otherCounts has powers of two, where a missing mask does not show, and the counts that leave nothing to divide by.
var otherCounts = [...]int{6, 3, 8, 64, 2, 1}

// ordinaryKeys are keys as programs have them, the most readable first. Some are
// numbers and some UUIDs, for partitioners that refuse anything else.
var ordinaryKeys = sync.OnceValue(func() []string {
	r := rand.New(rand.NewPCG(1, 1))
	var keys []string
	for i := 1; i <= 20; i++ {
		keys = append(keys,
			fmt.Sprint("user-", i), fmt.Sprint("order-", 1000+37*i), fmt.Sprint("customer-", 40+i), fmt.Sprint("device-", 90+7*i),
			strconv.Itoa(41*i*i+1), fmt.Sprint("acct", 100+11*i), fmt.Sprintf("%c%c-%d", 'a'+i, 'z'-i, 3*i),
			fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", r.Uint32(), r.IntN(1<<16), r.IntN(1<<12), r.IntN(1<<12), r.Int64N(1<<48)))
	}
	return keys
})

// edgeKeys have every length of tail, and the bytes that code mishandles.
var edgeKeys = sync.OnceValue(func() []string {
	keys := []string{"User-42", "ORDER-7", " user-1 ", "café", "müller", "éa", "zoë-1", "注文-42", "東京", "-7", "007", "18446744073709551615"}
	for length := 1; length <= 17; length++ {
		keys = append(keys, keyOfLength(length))
	}
	for length := 1; length <= 7; length++ {
		for i := range length {
			keys = append(keys, alphabet[:i]+"\xe9"+alphabet[i+1:length])
		}
	}
	return append(keys, "\x00", "a\x00", "\x00\x00\x00\x00\x00\x00\x00\x2a", "\xff\xff\xff\xff\xff\xff\xff")
})

// smallestHashKeys each have the smallest int32, which negation leaves negative, as their hash: under murmur2, CRC-32, FNV-1a and Java's hashCode.
func smallestHashKeys() []string {
	return []string{"id-13053nvix", "id-12896ox8", "id-31088ypt", "polygenelubricants"}
}

// longKeys pass the lengths at which code truncates a key, or a counter overflows.
func longKeys() []string {
	return []string{keyOfLength(32), keyOfLength(65), keyOfLength(130), keyOfLength(259)}
}

const alphabet = "abcdefghijklmnopqrstuvwxyz0123456789"

func keyOfLength(n int) string { return strings.Repeat(alphabet, n/len(alphabet)+1)[:n] }

// learn keeps the constants that keys and topics were compared with.
func (e *examiner) learn(comparisons []eval.Comparison) {
	for _, c := range comparisons {
		switch {
		case c.With == eval.FromTopic:
			if c.Text != "" && len(e.topics) < maxTopics && !slices.Contains(e.topics, c.Text) {
				e.topics = append(e.topics, c.Text)
			}
		case len(e.compared) < maxConstants && len(c.Text) <= maxKeyLength && !slices.Contains(e.compared, c):
			e.compared = append(e.compared, c)
		}
	}
}

// fillers are joined to a constant, to make keys that start or end with it.
var fillers = [...]string{"1042", "alice", "7", "x93"}

// specialKeys returns keys that may take the other side of the comparison with the ith constant.
func (e *examiner) specialKeys(i int) []string {
	c := e.compared[i]
	if c.Text == "" {
		var keys []string
		for _, n := range []int64{c.Number, c.Number + 1, c.Number - 1} {
			keys = append(keys, strconv.FormatInt(n, 10))
			if 0 < n && n <= maxKeyLength+1 {
				keys = append(keys, keyOfLength(int(n)))
			}
		}
		return keys
	}
	keys := slices.Concat(prefixed(c.Text), []string{c.Text}, suffixed(c.Text), []string{"acme" + c.Text + "1042", "eu" + c.Text + "7"})
	// Code that tests a key byte by byte shows each constant only once the one before has matched.
	chain := c.Text
	for _, earlier := range slices.Backward(e.compared[:i]) {
		if len(earlier.Text) == 1 && len(c.Text) == 1 {
			chain = earlier.Text + chain
			keys = append(keys, chain+fillers[0])
		}
	}
	return keys
}

func prefixed(text string) (keys []string) {
	for _, filler := range fillers {
		keys = append(keys, text+filler)
	}
	return keys
}

func suffixed(text string) (keys []string) {
	for _, filler := range fillers {
		keys = append(keys, filler+text)
	}
	return keys
}

// disguise returns another key with the same length and the same kinds of character.
func disguise(key string) string {
	out := []byte(key)
	for i, b := range out {
		for _, class := range []string{"0123456789", "abcdef", "ghijklmnopqrstuvwxyz"} {
			if at := strings.IndexByte(class, b); at >= 0 {
				out[i] = class[(at+1+i%3)%len(class)]
			}
		}
	}
	return string(out)
}
