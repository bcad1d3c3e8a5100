package main

import (
	"fmt"
	"math"
	"time"
)

// target is a bound on the ratio between two times.
type target struct {
	name   string
	faster bool // the ratio is the reference's time over kafkalint's, and bound is its least value
	bound  float64
}

// table prints rows of Markdown as they are measured.
type table struct{ ratios map[target][]float64 }

func (t *table) header() {
	t.ratios = map[target][]float64{}
	fmt.Println("| Measurement | Input | kafkalint | Reference | Ratio | Target | Peak memory |\n|---|---|---|---|---|---|---|")
}

func (t *table) row(goal target, input string, own, reference time.Duration, peakBytes int64) {
	ratio := own.Seconds() / reference.Seconds()
	if goal.faster {
		ratio = 1 / ratio
	}
	t.ratios[goal] = append(t.ratios[goal], ratio)
	memory := "unknown"
	if peakBytes > 0 {
		memory = fmt.Sprintf("%d MB", peakBytes/1e6)
	}
	fmt.Printf("| %s | %s | %.3f s | %.3f s | %s | %s |\n", goal.name, input, own.Seconds(), reference.Seconds(), goal.judge(ratio), memory)
}

// means prints the geometric mean for each target that has several rows.
func (t *table) means(goals ...target) {
	for _, goal := range goals {
		if ratios := t.ratios[goal]; len(ratios) > 1 {
			product := 1.0
			for _, ratio := range ratios {
				product *= ratio
			}
			fmt.Printf("| %s | geometric mean | | | %s | |\n", goal.name, goal.judge(math.Pow(product, 1/float64(len(ratios)))))
		}
	}
}

// judge returns the Ratio and Target cells.
func (goal target) judge(ratio float64) string {
	unit, limit, met := "the time", "at most", ratio <= goal.bound
	if goal.faster {
		unit, limit, met = "faster", "at least", ratio >= goal.bound
	}
	verdict := "met"
	if !met {
		verdict = "missed"
	}
	return fmt.Sprintf("%.2fx %s | %s %gx: %s", ratio, unit, limit, goal.bound, verdict)
}
