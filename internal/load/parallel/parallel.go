// Package parallel spreads work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns f of each item, in order. A fixed set of goroutines does the
// work, so the stacks that the parser and the type checker grow are reused.
// A panic in f is raised again in the caller once the other items are done.
func Map[T, R any](items []T, f func(T) R) []R {
	results := make([]R, len(items))
	var taken atomic.Int64
	var workers sync.WaitGroup
	var failure atomic.Pointer[any]
	do := func(i int) {
		defer func() {
			if value := recover(); value != nil {
				failure.Store(new(value))
			}
		}()
		results[i] = f(items[i])
	}
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(items); i = int(taken.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
	if value := failure.Load(); value != nil {
		panic(*value)
	}
	return results
}

// Each is Map for a function without a result.
func Each[T any](items []T, f func(T)) {
	Map(items, func(item T) struct{} { f(item); return struct{}{} })
}

// Memo computes the value for each key once. The zero Memo is ready, and safe for concurrent use.
type Memo[K comparable, V any] struct{ values sync.Map }

// Get returns the value for key, calling compute if this is the first request for it.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	once, ok := m.values.Load(key)
	if !ok {
		once, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return once.(func() V)()
}
