package specimens

import (
	"bytes"
	"cmp"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"hash/crc64"
	"hash/fnv"
	"io"
	"maps"
	"math"
	"math/big"
	"math/bits"
	"math/rand"
	randv2 "math/rand/v2"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
	"github.com/twmb/murmur3"
)

// Library holds functions that each lean on one group of natives.
var Library = map[string]func(key []byte) uint64{
	"hashers": func(key []byte) (sum uint64) {
		for _, h := range []hash.Hash{
			fnv.New32(), fnv.New32a(), fnv.New64(), fnv.New64a(), fnv.New128a(), crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli)),
			crc64.New(crc64.MakeTable(crc64.ISO)), adler32.New(), md5.New(), sha1.New(), sha256.New(), sha512.New(),
			xxhash.New(), murmur3.New32(), murmur3.SeedNew32(9), murmur3.New64(),
		} {
			h.Write([]byte("dropped"))
			h.Reset()
			h.Write(key)
			io.WriteString(h, "a")
			fmt.Fprintf(h, "%d", len(key))
			sum = sum*3 + fold(h.Sum([]byte{1}))
			if h, ok := h.(hash.Hash32); ok {
				sum += uint64(h.Sum32())
			}
			if h, ok := h.(hash.Hash64); ok {
				sum += h.Sum64()
			}
		}
		return sum
	},
	"slice iterators": func(key []byte) (sum uint64) {
		for chunk := range slices.Chunk(key, 4) {
			if sum = sum*5 + fold(chunk) + uint64(cap(chunk)); sum%7 == 0 {
				break
			}
			chunk[0]++
		}
		for i, b := range slices.Backward(key) {
			if sum = sum*3 + uint64(i)*uint64(b); b == '.' {
				break
			}
		}
		points := []struct{ x int }{{1}, {2}}
		for i, p := range slices.All(points) {
			p.x += i
			sum = sum*3 + uint64(p.x+points[i].x)
		}
		descending := func(a, b byte) int { return cmp.Compare(b/8, a/8) }
		return sum + fold(slices.AppendSeq(slices.Sorted(slices.Values(key)), slices.Values(key[1:]))) +
			fold(slices.SortedStableFunc(slices.Values(key), descending)) + 3*fold(slices.SortedFunc(slices.Values(key), descending)) +
			uint64(len(slices.Collect(slices.Chunk(key, len(key)-2))))
	},
	"map iterators": func(key []byte) (sum uint64) {
		byIndex := maps.Collect(slices.All(key))
		maps.Insert(byIndex, maps.All(map[int]byte{-1: 200}))
		for _, i := range slices.Sorted(maps.Keys(byIndex)) {
			sum = sum*3 + uint64(byIndex[i])
		}
		return sum + fold(slices.Sorted(maps.Values(byIndex)))
	},
	"text iterators": func(key []byte) (sum uint64) {
		text := string(key) + "\n x"
		for _, pieces := range []func(func(string) bool){strings.SplitSeq(text, "-"), strings.SplitAfterSeq(text, "e"), strings.FieldsSeq(text), strings.Lines(text)} {
			for piece := range pieces {
				sum = sum*3 + fold([]byte(piece))
			}
		}
		for _, pieces := range []func(func([]byte) bool){bytes.SplitSeq(key, []byte("-")), bytes.SplitAfterSeq(key, key[:1]), bytes.FieldsSeq(key), bytes.Lines(key)} {
			for piece := range pieces {
				sum = sum*3 + fold(piece)
			}
		}
		return sum
	},
	"checksums": func(key []byte) uint64 {
		digest, stream := md5.Sum(key), xxhash.NewWithSeed(4)
		stream.WriteString(string(key))
		short := crc32.ChecksumIEEE(key) + crc32.Checksum(key, crc32.MakeTable(crc32.Koopman)) + adler32.Checksum(key) +
			murmur3.Sum32(key) + murmur3.SeedSum32(5, key) + murmur3.StringSum32(string(key))
		return uint64(short) + fold(digest[:]) + uint64(sha1.Sum(key)[19]) + stream.Sum64() + xxhash.Sum64(key) + murmur3.SeedSum64(6, key)
	},
	"binary": func(key []byte) uint64 {
		var order binary.ByteOrder = binary.BigEndian
		var buffer [8]byte
		order.PutUint32(buffer[2:], binary.LittleEndian.Uint32(key))
		return order.Uint64(buffer[:]) + uint64(order.Uint16(key)) + fold(binary.LittleEndian.AppendUint16(nil, 0x1234))
	},
	"text": func(key []byte) uint64 {
		var b strings.Builder
		before, after, found := strings.Cut(string(key), "-")
		b.WriteString(strings.ToUpper(after))
		b.WriteByte(0xe9)
		b.Write(bytes.TrimPrefix(key, []byte("us")))
		digest := md5.Sum(key)
		fmt.Fprintf(&b, "%s|%03d|%x|%v|%x|%v", before, int8(-len(key)), key, found, digest, text("t"))
		number, err := strconv.Atoi(after)
		var scratch [24]byte
		strconv.AppendInt(scratch[:0], int64(number), 10)
		joined := strings.Join(strings.Split(b.String(), "|"), hex.EncodeToString(key[:1]))
		return fold([]byte(joined+fmt.Sprint(1, 2, "x"))) + fold(scratch[:]) + bit(err != nil) + uint64(bytes.IndexByte(key, '-')+b.Len())
	},
	"numbers": func(key []byte) uint64 {
		n := new(big.Int).SetBytes(key)
		n.Mul(n, n).Mod(n, big.NewInt(int64(len(key)-3)))
		high, low := bits.Mul64(fold(key), 1<<63+5)
		return n.Uint64() + high + low + uint64(bits.RotateLeft32(uint32(low), -7)) + uint64(math.Abs(float64(int32(high))))
	},
	"seeded generators": func(key []byte) uint64 {
		r := rand.New(rand.NewSource(int64(fold(key))))
		return uint64(r.Intn(1000)+r.Intn(len(key)-2)) + randv2.New(randv2.NewPCG(fold(key), 1)).Uint64()
	},
	"sorting": func(key []byte) uint64 {
		a, b, c := slices.Clone(key), slices.Clone(key), backwards(slices.Clone(key))
		slices.Sort(a)
		sort.Slice(b, func(i, j int) bool { return b[i]%4 < b[j]%4 })
		sort.Sort(c)
		at, found := slices.BinarySearch(a, 'e')
		slices.SortStableFunc(a, func(x, y byte) int { return cmp.Or(cmp.Compare(x%3, y%3), int(y)-int(x)) })
		return fold(a) + 3*fold(b) + 5*fold(c) + uint64(at+slices.Index(key, '-')+sort.Search(99, func(i int) bool { return i*i > len(key) })) + bit(found)
	},
	"sync": func(key []byte) uint64 {
		var state struct {
			sync.Once
			small  atomic.Int32
			plain  uint32
			cached sync.Map
		}
		for range 2 {
			state.Do(func() { state.small.Store(math.MaxInt32) })
			state.small.Add(int32(len(key)))
			atomic.AddUint32(&state.plain, math.MaxUint32)
			state.cached.LoadOrStore(string(key), state.plain)
		}
		first, _ := state.cached.Load(string(key))
		swapped := atomic.CompareAndSwapUint32(&state.plain, math.MaxUint32-1, 8)
		length := sync.OnceValue(func() int { return len(key) })
		return uint64(state.small.Load()) + uint64(first.(uint32)+state.plain) + bit(swapped) + uint64(length())
	},
}

type backwards []byte

func (b backwards) Len() int           { return len(b) }
func (b backwards) Less(i, j int) bool { return b[i] > b[j] }
func (b backwards) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }
