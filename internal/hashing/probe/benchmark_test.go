package probe_test

import "testing"

func BenchmarkExamine(b *testing.B) {
	all := fixtures(b)
	for _, bench := range []struct{ name, fixture string }{
		{"built-in", "forsarama/hash"},
		{"fnv", "forfranz/like sarama"},
		{"murmur2", "forsarama/java"},
		{"murmur2-hash32", "forkafkago/masked hasher"},
		{"never-reset", "forkafkago/never reset"},
		{"endless-loop", "forfranz/endless loop"},
		{"endless-allocation", "forfranz/endless heap"},
		{"endless-recursion", "forfranz/endless deep"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				all[bench.fixture].examine()
			}
		})
	}
}
