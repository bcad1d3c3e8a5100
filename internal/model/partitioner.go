package model

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Scheme is a way to choose a partition.
type Scheme string

// The schemes. The first four hash the key, and can be declared for a topic.
const (
	Murmur2        Scheme = "murmur2"         // Java's: murmur2, sign bit masked
	FNV1a          Scheme = "fnv1a"           // FNV-1a, absolute value of the signed remainder
	FNV1aReference Scheme = "fnv1a-reference" // FNV-1a, sign bit masked
	CRC32          Scheme = "crc32"           // CRC-32 IEEE, unsigned remainder
	RoundRobin     Scheme = "roundrobin"
	LeastBytes     Scheme = "leastbytes"
	Random         Scheme = "random"
	Sticky         Scheme = "sticky"
	LeastBackup    Scheme = "leastbackup"
	Manual         Scheme = "manual"
	Other          Scheme = "custom"
)

// Hashes lists the schemes that hash the key.
var Hashes = []Scheme{Murmur2, CRC32, FNV1a, FNV1aReference}

// Hashes reports whether s is one of the known key hashes.
func (s Scheme) Hashes() bool { return slices.Contains(Hashes, s) }

// Spreads reports whether s scatters messages whatever their keys.
func (s Scheme) Spreads() bool {
	return s == RoundRobin || s == LeastBytes || s == Random || s == Sticky || s == LeastBackup
}

// Partitioner is how a producer places messages.
type Partitioner struct {
	// Scheme is what happens to a keyed message. User code that was shown to
	// behave as a known scheme has that scheme; any other has Other.
	Scheme Scheme
	Name   string // as the user knows it: "kafka.LeastBytes", "byTenant.Partition"

	Configurable   bool // it is built around another partitioner, which somebody may choose at run time
	HashesEmptyKey bool // messages with an empty, non-nil key all share one partition

	// Custom is nil for a built-in partitioner, and for user code that only delegates to one.
	Custom *Custom
}

// Custom is what evaluation showed about a user-written partitioner or hash function.
type Custom struct {
	At source.Position // the function; not valid if it is a library's

	// Unverified says why evaluation could not finish, and is empty if it did.
	// Nothing below is then claimed, except in Mismatches without an example.
	Unverified string

	ReadsKey       bool // the result depends on the key's content
	ReadsKeyPart   bool // keys that share one part, such as a prefix, share a partition
	ReadsPartition bool // it reads the message's Partition field

	// Defect is a fault whatever hash is wanted, as a clause with its example:
	// `divides by zero with one partition (key "a")`.
	Defect       string
	DefectAdvice string
	// DefectAtInstall means that the defect comes from the way that the function is installed.
	DefectAtInstall bool

	// Mismatches has an entry for each of Hashes that the mapping differs from.
	Mismatches []Mismatch
}

// Mismatch shows that a custom partitioner is not a given hash.
type Mismatch struct {
	Reference Scheme
	Cause     string // "FNV-1a", "murmur2 with seed 0"; empty if it cannot be told

	// The counterexample. Partitions is 0 if there is none, because the key
	// plainly goes through another hash but the rest could not be evaluated.
	Key        string
	Partitions int
	Got, Want  int
	Percent    int // the share of ordinary keys placed elsewhere, with that many partitions

	// AtInstall means that the function is right and the way it is installed is not.
	AtInstall bool
}
