// Package heap sets how often garbage is collected.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// slack is how much garbage may build up between collections.
const slack = 256 << 20

// The heap stays between 1.5 and 5 times what is live, whatever the slack allows.
const minPercent, maxPercent = 50, 400

// headroom keeps the memory limit clear of the runtime's own overhead.
const headroom = slack / 4

// Bound keeps the heap within slack of what is live, unless GOGC or GOMEMLIMIT is set. Most runs are short
// and keep little, so they are seldom collected. Unlike a fixed memory limit, it never makes a large run thrash.
func Bound() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		adjust(struct{}{})
	}
}

// adjust runs again after each collection.
func adjust(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	// The next cycle's goal is set before this runs again, from a percentage that may no longer suit what is live. The limit caps that goal.
	debug.SetMemoryLimit(2*int64(max(live[0].Value.Uint64(), slack)) + headroom)
	runtime.AddCleanup(new(*byte), adjust, struct{}{})
}

func percentFor(live uint64) int {
	return int(min(max(100*slack/max(live, 1), minPercent), maxPercent))
}
