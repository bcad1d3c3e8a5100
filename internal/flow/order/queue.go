package order

import "slices"

// Priority says when a task is run, unless another has to come before it.
type Priority uint8

// The priorities, first to last.
const (
	Certain  Priority = iota // it is known to run
	Uncalled                 // it has no callers, though other code may yet hand it to a library
	Missed                   // it should be run by its callers, and is only run by itself if none does
	Lost                     // a function value that was made, and perhaps never called

	priorities
)

type job struct {
	id  any
	run func() bool
}

// Add schedules a task. Run reports whether it was still needed. The ID is kept for the
// next run, so it must not hold on to this one's memory; it is nil if no task can wait for this.
func (s *Schedule) Add(id any, p Priority, run func() bool) {
	s.queues[p] = append(s.queues[p], job{id, run})
	s.pending[id]++
}

// Drain runs the tasks, and those that they add.
func (s *Schedule) Drain() {
	for j, ok := s.next(); ok; j, ok = s.next() {
		if s.pending[j.id]--; j.run() {
			s.ran[j.id] = true
		}
	}
}

// next takes the first task whose writers have run. Failing that, it no longer waits
// for those that nothing has scheduled, and then for none, since they form a cycle.
func (s *Schedule) next() (job, bool) {
	scheduled := func(id any) bool { return s.pending[id] > 0 }
	expected := func(id any) bool { return scheduled(id) || s.lessons.ran[id] && !s.ran[id] }
	for _, waitsFor := range []func(any) bool{expected, scheduled, func(any) bool { return false }} {
		overtakes := false // a more urgent task is waiting, which only one that was needed in the last run may pass
		for p, queue := range s.queues {
			for i, j := range queue {
				if (!overtakes || s.lessons.ran[j.id]) && !slices.ContainsFunc(s.lessons.after[j.id], waitsFor) {
					copy(queue[1:], queue[:i])
					s.queues[p] = queue[1:]
					return j, true
				}
			}
			overtakes = overtakes || len(queue) > 0
		}
	}
	return job{}, false
}
