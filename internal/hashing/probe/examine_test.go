package probe_test

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/kafkalint/kafkalint/internal/client/franz"
	"github.com/kafkalint/kafkalint/internal/client/kafkago"
	"github.com/kafkalint/kafkalint/internal/client/sarama"
	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/evaltest"
	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/source"
)

var verdicts = map[string]string{
	"forfranz/by length":        `custom func literal in init; hashes empty; reads key; differs for 93%: `,
	"forfranz/byte by byte":     `custom byteByByte; hashes empty; reads key; differs for 0%: some keys containing "Q" are a special case`,
	"forfranz/crc":              `crc32 kgo.SaramaHasher; built in; hashes empty`,
	"forfranz/endless deep":     `custom endlessRecursion; unverified: needs more steps or memory than evaluation allows`,
	"forfranz/endless heap":     `custom endlessHeap; unverified: needs more steps or memory than evaluation allows`,
	"forfranz/endless loop":     `custom endlessLoop; unverified: needs more steps or memory than evaluation allows`,
	"forfranz/flag seed":        `custom func literal in init; unverified: depends on the variable forfranz.seed`,
	"forfranz/flag shards":      `custom func literal in init; reads key; unverified: depends on the result of flag.Int; differs for 0%: FNV-1a`,
	"forfranz/hashCode":         `custom hashCode; hashes empty; reads key; defect: returns partition -9, which does not exist, with 12 partitions (key "user-1"); differs for 94%: Java's String.hashCode`,
	"forfranz/init seed":        `murmur2 func literal in init; hashes empty; reads key`,
	"forfranz/java":             `murmur2 Kafka; hashes empty; reads key`,
	"forfranz/leastbackup":      `leastbackup kgo.LeastBackupPartitioner; built in`,
	"forfranz/like sarama":      `fnv1a fnv1a; hashes empty; reads key; differs for 93%: FNV-1a`,
	"forfranz/long keys":        `custom func literal in init; hashes empty; reads key; differs for 0%: `,
	"forfranz/manual":           `manual kgo.ManualPartitioner; built in`,
	"forfranz/maphash":          `custom func literal in seeded; hashes empty; reads key; defect: maps one key to different partitions: the seed is random, so every producer has its own mapping (key "user-1"); differs for 0%: the seed is random, so every producer has its own mapping`,
	"forfranz/optional":         `murmur2 optionalTopic.Partition; hashes empty; reads key; reads partition`,
	"forfranz/roundrobin":       `roundrobin kgo.RoundRobinPartitioner; built in`,
	"forfranz/salted":           `custom func literal in init; reads key; defect: maps one key to different partitions: the result is partly random (key "customer-41"); differs for 0%: the result is partly random`,
	"forfranz/seed 0":           `custom func literal in init; hashes empty; reads key; differs for 91%: murmur2 with seed 0`,
	"forfranz/short tail":       `custom shortTail; hashes empty; reads key; differs for 29%: murmur2 that mishandles a tail of 3 bytes`,
	"forfranz/signed tail":      `custom signedTail; hashes empty; reads key; differs for 0%: murmur2 that mishandles bytes above 0x7f`,
	"forfranz/sticky":           `sticky kgo.StickyPartitioner; built in`,
	"forfranz/sticky key":       `murmur2 kgo.StickyKeyPartitioner; built in; hashes empty`,
	"forfranz/tenant":           `custom tenant; hashes empty; reads key; by a part; differs for 0%: some keys containing "/" are a special case`,
	"forfranz/uniform":          `murmur2 kgo.UniformBytesPartitioner; built in; hashes empty`,
	"forfranz/uniform bare":     `sticky kgo.UniformBytesPartitioner; built in`,
	"forfranz/unsigned":         `custom Kafka; hashes empty; reads key; differs for 51%: an unsigned remainder instead of masking the sign bit; at install`,
	"forkafkago/adler":          `custom kafka.Hash; hashes empty; reads key; differs for 94%: Adler-32`,
	"forkafkago/big number":     `custom bigNumber; hashes empty; reads key; differs for 92%: `,
	"forkafkago/by value":       `custom func literal in init`,
	"forkafkago/consistent crc": `crc32 kafka.CRC32Balancer; built in; hashes empty`,
	"forkafkago/counted":        `leastbytes kafka.LeastBytes; built in`,
	"forkafkago/counter":        `roundrobin func literal in init`,
	"forkafkago/crc":            `crc32 kafka.CRC32Balancer; built in`,
	"forkafkago/delegating":     `murmur2 kafka.Murmur2Balancer; built in`,
	"forkafkago/first come":     `custom firstCome.Balance; hashes empty; reads key; defect: maps one key to different partitions: the result depends on earlier messages (key "user-1"); differs for 0%: the result depends on earlier messages`,
	"forkafkago/fixed count":    `custom func literal in init; hashes empty; reads key; defect: returns partition 12, which does not exist, with 12 partitions (key "user-1"); differs for 71%: `,
	"forkafkago/fnv not reset":  `custom reusing.Balance; hashes empty; reads key; defect: maps one key to different partitions: hasher is never reset (key "user-1" goes to partition 8, then 1, of 12); differs for 0%: hasher is never reset`,
	"forkafkago/hash":           `fnv1a kafka.Hash; built in; hashes empty`,
	"forkafkago/hash with fnv":  `fnv1a kafka.Hash; built in; hashes empty`,
	"forkafkago/hasher":         `custom Hasher.Sum32; hashes empty; reads key; differs for 44%: abs instead of masking the sign bit; at install`,
	"forkafkago/leastbytes":     `leastbytes kafka.LeastBytes; built in`,
	"forkafkago/locked":         `murmur2 reusing.Balance; hashes empty; reads key`,
	"forkafkago/masked hasher":  `murmur2 Hasher.Sum32; hashes empty; reads key`,
	"forkafkago/murmur2":        `murmur2 kafka.Murmur2Balancer; built in; hashes empty`,
	"forkafkago/never reset":    `custom reusing.Balance; hashes empty; reads key; defect: maps one key to different partitions: hasher is never reset (key "user-1" goes to partition 8, then 5, of 12); differs for 0%: hasher is never reset`,
	"forkafkago/no lock":        `murmur2 reusing.Balance; hashes empty; reads key; defect: shares one hasher between goroutines without a lock, so concurrent sends can map one key to different partitions`,
	"forkafkago/own crc":        `crc32 ownCRC; hashes empty; reads key; differs for 92%: CRC-32`,
	"forkafkago/pooled":         `murmur2 pooled; hashes empty; reads key`,
	"forkafkago/random":         `random func literal in init`,
	"forkafkago/reference":      `fnv1a-reference kafka.ReferenceHash; built in; hashes empty`,
	"forkafkago/ring":           `custom ring.Balance; reads key; differs for 92%: CRC-32`,
	"forkafkago/roundrobin":     `roundrobin kafka.RoundRobin; built in`,
	"forkafkago/sha":            `custom sha; hashes empty; reads key; differs for 91%: SHA-256`,
	"forkafkago/signed index":   `custom signedIndex; hashes empty; reads key; defect: panics on partitions[-6] with 12 partitions (key "order-1037"); differs for 51%: a signed remainder instead of masking the sign bit`,
	"forsarama/abs first":       `fnv1a-reference sarama.NewCustomPartitioner; built in; hashes empty`,
	"forsarama/by clock":        `random function.Partition`,
	"forsarama/by field":        `manual function.Partition; reads partition`,
	"forsarama/by header":       `custom function.Partition`,
	"forsarama/by topic":        `custom custom partitioner; unverified: treats keys differently from one topic to another`,
	"forsarama/bypass":          `fnv1a sarama.NewHashPartitioner; built in; hashes empty`,
	"forsarama/bytes only":      `custom function.Partition; hashes empty; reads key; defect: returns partition -5, which does not exist, with 12 partitions (key "customer-41"); differs for 97%: FNV-1a`,
	"forsarama/crc":             `crc32 sarama.NewConsistentCRCHashPartitioner; built in; hashes empty`,
	"forsarama/hash":            `fnv1a sarama.NewHashPartitioner; built in; hashes empty`,
	"forsarama/hasher":          `custom Hasher.Sum32; hashes empty; reads key; differs for 44%: abs instead of masking the sign bit; at install`,
	"forsarama/inconsistent":    `murmur2 function.Partition; reads key; defect: does not require consistency for keyed messages, so keys move while a partition has no leader`,
	"forsarama/java":            `murmur2 function.Partition; reads key`,
	"forsarama/lock per topic":  `murmur2 hashing.Partition; hashes empty; reads key; defect at install; defect: shares one hasher between topics without a lock, so concurrent sends can map one key to different partitions`,
	"forsarama/manual":          `manual sarama.NewManualPartitioner; built in`,
	"forsarama/masked hasher":   `murmur2 Hasher.Sum32; hashes empty; reads key`,
	"forsarama/murmur2":         `murmur2 sarama.NewMurmur2Partitioner; built in; hashes empty`,
	"forsarama/no options":      `fnv1a sarama.NewCustomPartitioner; built in; hashes empty`,
	"forsarama/numbers only":    `custom function.Partition; reads key; differs for 95%: `,
	"forsarama/one lock":        `murmur2 hashing.Partition; hashes empty; reads key`,
	"forsarama/own hasher":      `murmur2 hashing.Partition; hashes empty; reads key`,
	"forsarama/per message":     `murmur2 function.Partition; reads key`,
	"forsarama/positive sum":    `murmur2 Hasher.Sum32; hashes empty; reads key`,
	"forsarama/random":          `random sarama.NewRandomPartitioner; built in`,
	"forsarama/reference":       `fnv1a-reference sarama.NewReferenceHashPartitioner; built in; hashes empty`,
	"forsarama/roundrobin":      `roundrobin sarama.NewRoundRobinPartitioner; built in`,
	"forsarama/shared hasher":   `fnv1a sarama.NewCustomHashPartitioner; hashes empty; reads key; defect at install; defect: shares one hasher between topics without a lock, so concurrent sends can map one key to different partitions; differs for 93%: FNV-1a`,
	"forsarama/signed crc":      `custom sarama.NewCustomHashPartitioner; hashes empty; reads key; differs for 92%: CRC-32`,
	"forsarama/unknown inner":   `custom bypass.Partition; unverified: depends on the result of os.Getenv`,
	"forsarama/unsigned crc":    `crc32 sarama.NewCustomPartitioner; built in; hashes empty`,
	"forsarama/vip":             `custom function.Partition; hashes empty; reads key; defect: divides by zero with one partition (key "user-1"); differs for 89%: keys starting with "vip-" all go to partition 0`,
	"forshopify/abs":            `custom negating.Partition; hashes empty; reads key; differs for 44%: abs instead of masking the sign bit`,
	"forshopify/hash":           `fnv1a sarama.NewHashPartitioner; built in; hashes empty`,
}

func TestVerdicts(t *testing.T) {
	all := fixtures(t)
	if len(all) != len(verdicts) {
		t.Errorf("there are %d fixtures and %d verdicts", len(all), len(verdicts))
	}
	for name, f := range all {
		p, known := f.examine()
		if got := summary(p, known); got != verdicts[name] {
			t.Errorf("%s:\n got %s\nwant %s", name, got, verdicts[name])
		}
		if again, _ := f.examine(); !reflect.DeepEqual(p, again) {
			t.Errorf("%s: the second verdict is another", name)
		}
	}
}

func TestPosition(t *testing.T) {
	f := fixtures(t)["forkafkago/hasher"]
	sum32 := f.prog.Func(ir.Ref{Pkg: fixturePath + "murmur", Name: "Hasher.Sum32"})
	if p, _ := f.examine(); p.Custom.At != sum32.At || filepath.Base(p.Custom.At.File) != "murmur.go" {
		t.Errorf("At is %v, want %v", p.Custom.At, sum32.At)
	}
	prog := hasherProgram(t, "func F(key []byte, n int) int { return int(key[0]) % n }")
	prog.Func(ir.Ref{Pkg: "p", Name: "F"}).At.Class = source.Dependency
	if p, _ := probe.Examine(prog, franz.Dialect(), stickyKey(funcRef("p", "F"))); p.Custom.At.IsValid() {
		t.Errorf("At is %v, in a dependency", p.Custom.At)
	}
}

func hasherProgram(t *testing.T, declarations string) *ir.Program {
	t.Helper()
	prog, err := evaltest.Source("package p; "+declarations, nil)
	if err != nil {
		t.Fatal(err)
	}
	return prog
}

func node(op ir.Op, kids ...*ir.Node) *ir.Node { return &ir.Node{Op: op, Type: ir.Invalid, Kids: kids} }

func funcRef(pkg, name string) *ir.Node {
	return &ir.Node{Op: ir.FuncRef, Type: ir.Invalid, Sym: &ir.Symbol{Ref: ir.Ref{Pkg: pkg, Name: name}}}
}

func stickyKey(hasher *ir.Node) *ir.Node {
	return node(ir.Call, funcRef(franz.Dialect().Package, "StickyKeyPartitioner"), hasher)
}

func TestUnknownRecipes(t *testing.T) {
	unknown := node(ir.Unknown)
	for name, test := range map[string]struct {
		dialect *probe.Dialect
		recipe  *ir.Node
	}{
		"value":       {kafkago.Dialect(), unknown},
		"nil":         {sarama.Dialect(), node(ir.Zero)},
		"hasher":      {franz.Dialect(), stickyKey(unknown)},
		"options":     {sarama.Dialect(), node(ir.Call, funcRef(sarama.Dialect().Package, "NewCustomPartitioner"), unknown)},
		"constructor": {kafkago.Dialect(), node(ir.Call, funcRef("example.com/elsewhere", "New"))},
	} {
		if p, known := probe.Examine(&ir.Program{}, test.dialect, test.recipe); known {
			t.Errorf("an unknown %s gives %s", name, summary(p, known))
		}
	}
}

func TestLibraryHashWithoutSummary(t *testing.T) {
	for path, want := range map[string]string{
		"github.com/zeebo/xxh3": "custom custom partitioner; reads key; unverified: depends on the result of xxh3.Sum; differs for 0%: xxh3",
		"example.com/murmur2":   "custom custom partitioner; unverified: depends on the result of murmur2.Sum",
	} {
		recipe := stickyKey(node(ir.Call, funcRef(franz.Dialect().Package, "KafkaHasher"), funcRef(path, "Sum")))
		if got := summary(probe.Examine(&ir.Program{}, franz.Dialect(), recipe)); got != want {
			t.Errorf("%s:\n got %s\nwant %s", path, got, want)
		}
	}
}

// The closure's result depends on the key only if its two captured pointers are one.
func TestRecipeSharesNodes(t *testing.T) {
	prog := hasherProgram(t, "func F(a, b *int) any { return func(key []byte, n int) int { *a = len(key); return *b % n } }")
	literal := prog.Func(ir.Ref{Pkg: "p", Name: "F"}).Body.Statements()[0].Returned()[0].Func
	readsKey := func(a, b *ir.Node) bool {
		closure := node(ir.Closure, a, b)
		closure.Func = literal
		p, _ := probe.Examine(prog, franz.Dialect(), stickyKey(closure))
		return p.Custom.ReadsKey
	}
	one, other := node(ir.Addr, node(ir.Zero)), node(ir.Addr, node(ir.Zero))
	if !readsKey(one, one) || readsKey(one, other) {
		t.Errorf("with one node, ReadsKey is %t; with two, %t", readsKey(one, one), readsKey(one, other))
	}
}

func TestInternalErrorMakesNoClaim(t *testing.T) {
	broken := *franz.Dialect()
	broken.ForTopic = func(*eval.Machine, eval.Value, eval.Value) eval.Value { panic("a bug") }
	want := "custom custom partitioner; unverified: " + probe.InternalError + "a bug"
	if got := summary(probe.Examine(&ir.Program{}, &broken, stickyKey(node(ir.Zero)))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
