// Package order keeps the order in which the flow happens to run things from deciding what it finds.
//
// Only the statements of one goroutine have an order. So when a task writes what another has already
// read, the next run takes the writer first. If that cannot be done, the read is marked as stale, and
// gets an unknown alternative.
package order

import (
	"maps"
	"slices"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// Task is an entry point, a callback or a goroutine.
type Task struct {
	ID      any   // the same in every run
	Parent  *Task // of one that is run at the moment when it is started
	Born    int
	Dormant bool // nothing in the program leads to it
	OptIn   bool // it only runs if somebody asks for it
	Once    bool // it is main or an initializer
	Signals int  // how often it has sent on a channel, or otherwise woken another
	Waits   int  // how often it has blocked

	parentWaits int // the Waits of Parent when it started this one
}

// Spawn returns a task that t starts now.
func (t *Task) Spawn(id any, now int) *Task {
	return &Task{ID: id, Parent: t, Born: now, Dormant: t.Dormant, OptIn: t.OptIn, Once: t.Once, parentWaits: t.Waits}
}

// Root returns the task that was scheduled, and under which t runs.
func (t *Task) Root() *Task {
	for t.Parent != nil {
		t = t.Parent
	}
	return t
}

// Staleness says how far a value that has been read can be trusted.
type Staleness uint8

// The degrees of staleness.
const (
	Current    Staleness = iota
	LaterPass            // the same code changes it before it reads it again
	Concurrent           // other code may have changed it
)

// Lessons is what the runs of one program have shown. The zero value is ready.
type Lessons struct {
	after     map[any][]any // for each task, those that write what it reads
	postponed map[any]bool  // the goroutines that read what is written after they start
	stale     map[sighting]Staleness
	ran       map[any]bool // in the last run
}

// sighting identifies a read from one run to the next.
type sighting struct {
	task any
	at   *ir.Node
	name string
}

type read struct {
	task    *Task
	at      *ir.Node
	name    string
	repeats bool
}

type readOf struct {
	holder any
	read
}

// Schedule orders the tasks of one run.
type Schedule struct {
	lessons   *Lessons
	queues    [priorities][]job
	pending   map[any]int
	ran       map[any]bool
	reads     map[any][]read // by what holds the value
	isRead    map[readOf]bool
	stale     map[sighting]Staleness
	after     map[any][]any // the lessons as the run began
	postponed map[any]bool
	reorders  bool // something new has been learnt about the order
}

// NewSchedule begins a run.
func (l *Lessons) NewSchedule() *Schedule {
	if l.after == nil {
		l.after, l.postponed = map[any][]any{}, map[any]bool{}
	}
	return &Schedule{
		lessons: l, after: maps.Clone(l.after), postponed: maps.Clone(l.postponed), pending: map[any]int{}, ran: map[any]bool{},
		reads: map[any][]read{}, isRead: map[readOf]bool{}, stale: map[sighting]Staleness{},
	}
}

// Read notes that a task reads the named part of something that others can reach, perhaps again and again.
func (s *Schedule) Read(t *Task, holder any, name string, at *ir.Node, repeats bool) Staleness {
	r := read{t, at, name, repeats}
	if key := (readOf{holder, r}); !s.isRead[key] {
		s.isRead[key], s.reads[holder] = true, append(s.reads[holder], r)
	}
	return s.lessons.stale[sighting{t.ID, at, name}]
}

// Write notes that a task changes the named part of something, or all of it if the name is empty.
func (s *Schedule) Write(t *Task, holder any, name string) {
	for _, r := range s.reads[holder] {
		if name == "" || r.name == "" || r.name == name {
			key := sighting{r.task.ID, r.at, r.name}
			if staleness := s.conflict(r, t); staleness > s.stale[key] {
				s.stale[key] = staleness
			}
		}
	}
}

// conflict returns how stale a write makes a read that came earlier in this run, and learns what order would avoid that.
func (s *Schedule) conflict(r read, writer *Task) Staleness {
	if reader := r.task.Root(); reader != writer.Root() {
		if writer.Dormant && !reader.Dormant {
			return Current
		}
		if id := writer.Root().ID; id != reader.ID && !slices.Contains(s.lessons.after[reader.ID], id) {
			s.lessons.after[reader.ID], s.reorders = append(s.lessons.after[reader.ID], id), true
		}
		if writer.OptIn || writer.Root().ID == reader.ID {
			return LaterPass
		}
		return Concurrent
	}
	// The reader came first if the writer runs under it, or if whatever started it has waited since.
	for t := r.task; !writer.runsUnder(t); t = t.Parent {
		if writer.runsUnder(t.Parent) && t.Parent.Waits == t.parentWaits {
			s.reorders = s.reorders || !s.lessons.postponed[t.ID]
			s.lessons.postponed[t.ID] = true
			return Concurrent
		}
	}
	if r.repeats {
		return LaterPass
	}
	return Current
}

func (t *Task) runsUnder(other *Task) bool {
	for t != nil && t != other {
		t = t.Parent
	}
	return t != nil
}

// Postponed reports whether a goroutine is to be run after what starts it, and not at once.
func (s *Schedule) Postponed(id any) bool { return s.lessons.postponed[id] }

// Settle is Finish before the last run, which takes the tasks in the order of this one.
func (s *Schedule) Settle() (again bool) {
	s.reorders, s.lessons.after, s.lessons.postponed = false, s.after, s.postponed
	return s.Finish(false)
}

// Finish keeps what the run has shown, and reports whether another would go differently.
// If the next takes in more code, what is stale is left for it to find.
func (s *Schedule) Finish(widened bool) (again bool) {
	l := s.lessons
	s.reads, s.isRead, s.queues = nil, nil, [priorities][]job{} // they hold the run's whole heap, and s may outlive it
	if l.ran = s.ran; widened || s.reorders {
		l.stale = nil
		return true
	}
	for key, staleness := range l.stale {
		s.stale[key] = max(s.stale[key], staleness)
	}
	again, l.stale = !maps.Equal(l.stale, s.stale), s.stale
	return again
}
