package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
)

func TestCollectionFollowsTheLiveHeap(t *testing.T) {
	t.Setenv("GOGC", "")
	awaitPercent := func(want uint64) {
		percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 1000 {
			runtime.GC()
			if metrics.Read(percent); percent[0].Value.Uint64() == want {
				return
			}
		}
		t.Fatalf("GOGC is %d, want %d", percent[0].Value.Uint64(), want)
	}
	Bound()
	awaitPercent(400)
	large := make([]byte, 3*slack)
	awaitPercent(50)
	runtime.KeepAlive(large)
	awaitPercent(400)
}
