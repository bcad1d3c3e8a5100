package review_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
)

// BenchmarkLargeChange reviews an edit of 3,000 files in 300 packages, of which
// 30 use Sarama, with a finding in the last file that the host lists.
// added-s/op is all the time outside the analysis of the checkout: git, the
// API, and copying and analysing the code before the change.
func BenchmarkLargeChange(b *testing.B) {
	base, change := files{}, files{}
	for i := range 3000 {
		path := fmt.Sprintf("p%03d/f%04d.go", i/10, i)
		base[path] = "package shop\n"
		if i%100 == 99 {
			base[path] = saramaProducer
		}
		for j := range 20 {
			base[path] += fmt.Sprintf("\nfunc Price%d_%d(n int) int {\n\treturn n * %[2]d\n}\n", i, j)
		}
		change[path] = strings.Replace(base[path], "n * 7", "n * 70", 1)
	}
	const last = "p299/f2999.go"
	change[last] = strings.Replace(change[last], keyLine, "", 1)
	p := newClientProject(b, base)
	p.push(change)

	var analysis time.Duration
	analyze := p.analyze
	p.analyze = func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
		if start := time.Now(); dir == p.checkout.Dir {
			defer func() { analysis += time.Since(start) }()
		}
		return analyze(ctx, dir, fence)
	}
	for b.Loop() {
		p.comments = nil
		b.Setenv("KAFKALINT_CACHE", b.TempDir())
		wantText(b, p.run(1).stderr, "!changed lines")
		p.wantInline(last + ":16")
	}
	b.ReportMetric(analysis.Seconds()/float64(b.N), "analysis-s/op")
	b.ReportMetric((b.Elapsed()-analysis).Seconds()/float64(b.N), "added-s/op")
}
