// Package metamorphic tests that findings depend on what a program does, not on how it is arranged.
// It rewrites small programs at random without changing their meaning, and expects the same rules to fire.
package metamorphic

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	randomSeed = flag.Uint64("seed", 1, "the seed for choosing rewrites")
	programs   = flag.Int("programs", 600, "how many rewritten programs to check")
	maxSteps   = flag.Int("steps", 8, "the most rewrites to apply to one program")
	maxReduced = flag.Int("reduce", 10, "how many differing programs to reduce and print")
)

func TestRewritesKeepFindings(t *testing.T) {
	l, seeds := newLinter(t), seeds()
	var variants []variant
	for _, s := range seeds {
		variants = append(variants, variant{seed: s})
	}
	r := rand.New(rand.NewPCG(*randomSeed, 0))
	for i := range *programs {
		variants = append(variants, randomVariant(r, seeds[i%len(seeds)], 1+r.IntN(*maxSteps)))
	}
	differing := slices.DeleteFunc(l.run(t, variants), func(o outcome) bool { return !o.differs() })
	t.Logf("%d seeds and %d rewritten programs, of which %d differ", len(seeds), *programs, len(differing))
	if len(differing) > 0 {
		t.Fail()
	}
	shown := map[string]bool{}
	for _, o := range reduce(t, l, differing[:min(len(differing), *maxReduced)]) {
		if !shown[o.variant.String()] {
			shown[o.variant.String()] = true
			t.Log(o.describe())
		}
	}
}

// reduce drops steps from each variant for as long as its findings stay wrong in the same way.
func reduce(t *testing.T, l *linter, outcomes []outcome) []outcome {
	var reduced []outcome
	for len(outcomes) > 0 {
		var candidates []variant
		for _, o := range outcomes {
			for i := range o.steps {
				candidates = append(candidates, variant{o.seed, slices.Delete(slices.Clone(o.steps), i, i+1)})
			}
		}
		if len(candidates) == 0 {
			return append(reduced, outcomes...)
		}
		results := l.run(t, candidates)
		var smaller []outcome
		for _, o := range outcomes {
			if i := slices.IndexFunc(results[:len(o.steps)], func(c outcome) bool { return c.got() == o.got() }); i >= 0 {
				smaller = append(smaller, results[i])
			} else {
				reduced = append(reduced, o)
			}
			results = results[len(o.steps):]
		}
		outcomes = smaller
	}
	return reduced
}

func (o outcome) describe() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%v: got %q, want %q\n%s\n", o.variant, o.got(), o.seed.want, strings.Join(o.findings, "\n"))
	for _, f := range o.files {
		fmt.Fprintf(&text, "-- %s --\n%s", f.dir, f.source)
	}
	return text.String()
}
