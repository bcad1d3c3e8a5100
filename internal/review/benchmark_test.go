package review_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// BenchmarkLargeChange reviews an edit of 3,000 files, with a finding in the
// last that the host lists. added-s/op is all the time outside the analysis
// of the checkout: git, the API, and copying and analysing the base.
func BenchmarkLargeChange(b *testing.B) {
	base, change := files{}, files{}
	for i := range 3000 {
		path := fmt.Sprintf("p%03d/f%04d.go", i/10, i)
		base[path] = file(keyed(fmt.Sprint("orders", i)), keyed("carts"), keyed("payments"))
		change[path] = strings.Replace(base[path], "Value: v", "Value: w", 1)
	}
	change["p299/f2999.go"] = file(keyless("orders2999"), keyed("carts"), keyed("payments"))
	p := newProject(b, "github", base)
	p.push(change)
	var analysis time.Duration
	p.analyze = func(ctx context.Context, dir string) ([]finding.Finding, []error, error) {
		if start := time.Now(); dir == p.checkout.Dir {
			defer func() { analysis += time.Since(start) }()
		}
		return analyze(ctx, dir)
	}
	for b.Loop() {
		p.comments = nil
		p.run(1)
		p.wantInline("p299/f2999.go:4")
	}
	b.ReportMetric((b.Elapsed()-analysis).Seconds()/float64(b.N), "added-s/op")
}
