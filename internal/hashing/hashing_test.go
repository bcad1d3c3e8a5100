package hashing

import (
	"testing"

	"github.com/kafkalint/kafkalint/internal/model"
)

// The values are those that Apache Kafka's own test of Utils.murmur2 expects.
func TestMurmur2MatchesKafka(t *testing.T) {
	for key, want := range map[string]int32{
		"21":                         -973932308,
		"foobar":                     -790332482,
		"a-little-bit-long-string":   -985981536,
		"a-little-bit-longer-string": -1486304829,
		"lkjh234lh9fiuh90y23oiuhsafujhadof229phr9h19h89h8": -58897971,
		"abc": 479470107,
	} {
		if got := int32(Murmur2([]byte(key), KafkaSeed)); got != want {
			t.Errorf("Murmur2(%q) = %d, want %d", key, got, want)
		}
	}
}

// Each hash of these keys is a published check value with the top bit set, so the reductions differ.
func TestPartition(t *testing.T) {
	for _, test := range []struct {
		scheme model.Scheme
		key    string
		want   int
	}{
		{model.Murmur2, "foobar", (1<<31 - 790332482) % 100},
		{model.FNV1a, "foobar", (1<<32 - 0xbf9cf968) % 100},
		{model.FNV1aReference, "foobar", (0xbf9cf968 - 1<<31) % 100},
		{model.CRC32, "123456789", 0xcbf43926 % 100},
	} {
		key := []byte(test.key)
		if got := Partition(test.scheme, key, 100); got != test.want {
			t.Errorf("Partition(%s, %q, 100) = %d, want %d", test.scheme, key, got, test.want)
		}
		if allocations := testing.AllocsPerRun(10, func() { Partition(test.scheme, key, 100) }); allocations != 0 {
			t.Errorf("Partition(%s) allocates %v times", test.scheme, allocations)
		}
	}
}
