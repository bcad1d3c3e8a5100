package library

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"fmt"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"hash/crc64"
	"hash/fnv"
	"reflect"

	"github.com/cespare/xxhash/v2"
	"github.com/twmb/murmur3"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

// The names of the hashes that reference partitioners use too, as in eval.Trace.Hash.
const (
	FNV1a = "FNV-1a"
	CRC32 = "CRC-32"
)

// algorithm is a hash function. Some take a parameter: a seed, or a CRC's polynomial.
type algorithm func(parameter uint64) (name string, h hash.Hash)

func fixed[H hash.Hash](name string, newHash func() H) algorithm {
	return func(uint64) (string, hash.Hash) { return name, newHash() }
}

func hashNatives(path string) natives {
	switch path {
	case "hash/fnv":
		return natives{
			"New32": fixed("FNV-1", fnv.New32).constructor(), "New32a": NewFNV1a,
			"New64": fixed("64-bit FNV-1", fnv.New64).constructor(), "New64a": fixed("64-bit FNV-1a", fnv.New64a).constructor(),
			"New128": fixed("128-bit FNV-1", fnv.New128).constructor(), "New128a": fixed("128-bit FNV-1a", fnv.New128a).constructor(),
		}
	case "hash/crc32":
		a, ieee := algorithm(crc32With), fixed(CRC32, crc32.NewIEEE)
		return natives{
			"NewIEEE": NewCRC32, "ChecksumIEEE": ieee.function("Sum32", 0), "New": a.constructor(), "Checksum": a.function("Sum32", 0),
			"MakeTable": makeTable, "IEEETable": func(m *eval.Machine, _ []eval.Value) eval.Value {
				return makeTable(m, []eval.Value{eval.Int(crc32.IEEE)})
			},
		}
	case "hash/crc64":
		a := algorithm(func(polynomial uint64) (string, hash.Hash) { return "CRC-64", crc64.New(crc64.MakeTable(polynomial)) })
		return natives{"New": a.constructor(), "Checksum": a.function("Sum64", 0), "MakeTable": makeTable}
	case "hash/adler32":
		a := fixed("Adler-32", adler32.New)
		return natives{"New": a.constructor(), "Checksum": a.function("Sum32", 0)}
	case "crypto/md5":
		return fixed("MD5", md5.New).cryptographic("Sum")
	case "crypto/sha1":
		return fixed("SHA-1", sha1.New).cryptographic("Sum")
	case "crypto/sha256":
		return fixed("SHA-256", sha256.New).cryptographic("Sum256")
	case "crypto/sha512":
		return fixed("SHA-512", sha512.New).cryptographic("Sum512")
	case "github.com/cespare/xxhash", "github.com/cespare/xxhash/v2", "github.com/OneOfOne/xxhash":
		a := algorithm(func(seed uint64) (string, hash.Hash) { return "xxHash", xxhash.NewWithSeed(seed) })
		sum := a.function("Sum64", 0)
		return natives{
			"New": a.constructor(), "NewWithSeed": a.constructor(), "New64": a.constructor(),
			"Sum64": sum, "Sum64String": sum, "Checksum64": sum, "ChecksumString64": sum,
		}
	case "github.com/spaolacci/murmur3", "github.com/twmb/murmur3":
		return murmur3Natives()
	}
	return nil
}

// NewFNV1a is fnv.New32a.
func NewFNV1a(m *eval.Machine, _ []eval.Value) eval.Value {
	return fixed(FNV1a, fnv.New32a).constructor()(m, nil)
}

// NewCRC32 is crc32.NewIEEE.
func NewCRC32(m *eval.Machine, _ []eval.Value) eval.Value {
	return fixed(CRC32, crc32.NewIEEE).constructor()(m, nil)
}

func crc32With(polynomial uint64) (string, hash.Hash) {
	name := "a CRC with another polynomial"
	switch polynomial {
	case crc32.IEEE:
		name = CRC32
	case crc32.Castagnoli:
		name = "CRC-32C"
	}
	return name, crc32.New(crc32.MakeTable(uint32(polynomial)))
}

// makeTable stands for a CRC table by its polynomial, which code cannot look into.
func makeTable(_ *eval.Machine, args []eval.Value) eval.Value {
	return eval.Derive(eval.Host(uint64(args[0].Int())), args[0])
}

// murmur3Natives serves two modules, whose names and order of arguments differ.
func murmur3Natives() natives {
	short := algorithm(func(seed uint64) (string, hash.Hash) { return "murmur3", murmur3.SeedNew32(uint32(seed)) })
	long := algorithm(func(seed uint64) (string, hash.Hash) { return "64-bit murmur3", murmur3.SeedNew64(seed) })
	table := natives{}
	for bits, a := range map[string]algorithm{"32": short, "64": long} {
		sum := "Sum" + bits
		table["New"+bits], table["New"+bits+"WithSeed"], table["SeedNew"+bits] = a.constructor(), a.constructor(), a.constructor()
		table[sum], table[sum+"WithSeed"], table["String"+sum] = a.function(sum, 0), a.function(sum, 0), a.function(sum, 0)
		table["Seed"+sum], table["SeedString"+sum] = a.function(sum, 1), a.function(sum, 1)
	}
	return table
}

// maphashNatives models maphash by another hash with a random seed: its real values cannot be predicted either.
func maphashNatives() natives {
	a := algorithm(func(seed uint64) (string, hash.Hash) { return "maphash", xxhash.NewWithSeed(seed) })
	makeSeed := func(m *eval.Machine, _ []eval.Value) eval.Value { return eval.Host(m.Uint64()) }
	state := func(m *eval.Machine, h eval.Value) (seed, content *eval.Value) {
		seed, content = m.Field(m.Deref(h), "seed"), m.Field(m.Deref(h), "content")
		if seed.IsNil() {
			*seed = makeSeed(m, nil)
		}
		return seed, content
	}
	table := natives{
		"MakeSeed": makeSeed, "Bytes": a.function("Sum64", 1), "String": a.function("Sum64", 1),
		"Hash.SetSeed": func(m *eval.Machine, args []eval.Value) eval.Value {
			seed, content := state(m, args[0])
			*seed, *content = args[1], eval.Value{}
			return eval.Value{}
		},
	}
	for _, name := range []string{"Write", "WriteString", "WriteByte", "Reset", "Sum", "Sum64"} {
		table["Hash."+name] = func(m *eval.Machine, args []eval.Value) eval.Value {
			seed, content := state(m, args[0])
			return a.methods(*seed, content)[name](m, args[1:])
		}
	}
	return table
}

// constructor returns the function that makes a hasher, from a parameter if it is given one.
func (a algorithm) constructor() eval.Native {
	return func(m *eval.Machine, args []eval.Value) eval.Value {
		m.Spend(hasherSteps)
		content := new(eval.Value)
		return eval.Stateful(content, a.methods(append(args, eval.Value{})[0], content))
	}
}

// function returns the one-call form of a hasher's method. The argument that is not the data is the parameter.
func (a algorithm) function(method string, data int) eval.Native {
	return func(m *eval.Machine, args []eval.Value) eval.Value {
		return a.sum(m, method, append(args, eval.Value{})[1-data], m.Text(args[data]))
	}
}

func (a algorithm) cryptographic(function string) natives {
	return natives{"New": a.constructor(), function: func(m *eval.Machine, args []eval.Value) eval.Value {
		sum := a.function("Sum", 0)(m, args)
		return eval.Derive(eval.Array(sum.Elems()), sum)
	}}
}

// methods are those of a hasher. It keeps what it is given, and hashes it all when asked.
func (a algorithm) methods(parameter eval.Value, content *eval.Value) eval.Methods {
	methods := writer(content)
	methods["Sum"] = func(m *eval.Machine, args []eval.Value) eval.Value {
		return m.Append(args[0], a.sum(m, "Sum", parameter, *content))
	}
	_, h := a(0)
	methods["Size"], methods["BlockSize"] = eval.Returns(eval.Int(int64(h.Size()))), eval.Returns(eval.Int(int64(h.BlockSize())))
	if name := fmt.Sprint("Sum", 8*h.Size()); h.Size() <= 8 {
		methods[name] = func(m *eval.Machine, _ []eval.Value) eval.Value { return a.sum(m, name, parameter, *content) }
	}
	return methods
}

func (a algorithm) sum(m *eval.Machine, method string, parameter, content eval.Value) eval.Value {
	m.Spend(hasherSteps + len(content.Text()))
	number, ok := parameter.Host().(uint64)
	if !ok {
		number = uint64(parameter.Int())
	}
	if !ok && parameter.Kind() == reflect.Pointer {
		return eval.Derive(eval.Value{}, parameter, eval.Unknown("a CRC table")) // it may be the reference's
	}
	name, h := a(number)
	if content.Marks&eval.FromKey != 0 {
		m.Trace.Hash, m.Trace.Hashed = name, content.Text()
	}
	h.Write([]byte(content.Text()))
	sum := h.Sum(nil)
	result := m.Bytes(eval.String(string(sum)).With(content.Marks | eval.FromHash))
	if method != "Sum" {
		var padded [8]byte
		copy(padded[max(0, 8-len(sum)):], sum)
		result = eval.Int(int64(binary.BigEndian.Uint64(padded[:]))).With(eval.FromHash)
	}
	return eval.Derive(result, content, parameter)
}
