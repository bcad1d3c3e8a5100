package parallel

import (
	"sync/atomic"
	"testing"
)

func TestInOrderSurvivesAPanic(t *testing.T) {
	var done [200]atomic.Bool
	items := make([]int, len(done))
	for i := range items {
		items[i] = len(items) - 1 - i
	}
	defer func() {
		if value := recover(); value != "five" || !done[len(done)-1].Load() {
			t.Errorf("recovered %v; the last item is done: %t", value, done[len(done)-1].Load())
		}
	}()
	InOrder(items, func(i int) []int { return []int{i - 1, i/2 - 1} }, func(i int) {
		if i > 0 && !done[i-1].Load() {
			t.Errorf("%d ran before what it needs", i)
		}
		if done[i].Store(true); i == 5 {
			panic("five")
		}
	})
}
