package probe

import (
	"hash/crc32"
	"testing"

	"github.com/kafkalint/kafkalint/internal/hashing"
)

func TestSmallestHashKeys(t *testing.T) {
	for i, hash := range []func([]byte) uint32{murmur2, crc32.ChecksumIEEE, hashing.FNV1a, polynomial(0, 31)} {
		if key := smallestHashKeys()[i]; hash([]byte(key)) != 1<<31 {
			t.Errorf("the hash of %q is %#x", key, hash([]byte(key)))
		}
	}
}
