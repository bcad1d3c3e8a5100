package order

import "testing"

// program is a set of tasks, each of which is named by a letter.
type program struct {
	lessons Lessons
	tasks   func(s *Schedule, add func(id string, p Priority, body func(*Task)))
}

// settle runs the program until nothing more is learnt, and returns the order of the last run.
func (p *program) settle(t *testing.T) (ran string) {
	t.Helper()
	for range 10 {
		s := p.lessons.NewSchedule()
		ran = ""
		p.tasks(s, func(id string, priority Priority, body func(*Task)) {
			s.Add(id, priority, func() bool { ran += id; body(&Task{ID: id}); return true })
		})
		if s.Drain(); !s.Finish(false) {
			return ran
		}
	}
	t.Fatal("the runs do not settle")
	return ""
}

type adder = func(string, Priority, func(*Task))

func TestPriorities(t *testing.T) {
	p := program{tasks: func(_ *Schedule, add adder) {
		idle := func(*Task) {}
		add("d", Lost, idle)
		add("c", Missed, idle)
		add("a", Uncalled, func(*Task) { add("b", Certain, idle) })
	}}
	if got := p.settle(t); got != "abcd" {
		t.Errorf("ran %s, want abcd", got)
	}
}

func TestAWriterRunsBeforeItsReader(t *testing.T) {
	for _, test := range []struct {
		name, field string
		dormant     bool
		want        string
	}{
		{"same field", "topic", false, "wr"},
		{"whole struct", "", false, "wr"},
		{"another field", "key", false, "rw"},
		{"a writer that nothing leads to", "topic", true, "rw"},
	} {
		var seen Staleness
		p := program{tasks: func(s *Schedule, add adder) {
			add("r", Certain, func(task *Task) { seen = s.Read(task, "config", "topic", nil, false) })
			add("w", Lost, func(task *Task) { task.Dormant = test.dormant; s.Write(task, "config", test.field) })
		}}
		if got := p.settle(t); got != test.want || seen != Current {
			t.Errorf("%s: ran %s and read with staleness %d, want %s and a current value", test.name, got, seen, test.want)
		}
	}
}

func TestACycleLeavesTheFirstReadStale(t *testing.T) {
	seen := map[any]Staleness{}
	p := program{tasks: func(s *Schedule, add adder) {
		move := func(from, to string) func(*Task) {
			return func(task *Task) { seen[task.ID] = s.Read(task, from, "", nil, false); s.Write(task, to, "") }
		}
		add("a", Certain, move("x", "y"))
		add("b", Certain, move("y", "x"))
	}}
	if ran := p.settle(t); seen[ran[:1]] != Concurrent || seen[ran[1:]] != Current {
		t.Errorf("ran %s with staleness %v", ran, seen)
	}
}

func TestALaterWriteOnlyMattersToAReadThatRepeats(t *testing.T) {
	for repeats, want := range map[bool]Staleness{false: Current, true: LaterPass} {
		var seen Staleness
		p := program{tasks: func(s *Schedule, add adder) {
			add("a", Certain, func(task *Task) { seen = s.Read(task, "x", "", nil, repeats); s.Write(task, "x", "") })
		}}
		if p.settle(t); seen != want {
			t.Errorf("repeats %t: staleness %d, want %d", repeats, seen, want)
		}
	}
}

func TestAGoroutineIsPostponedUnlessItIsWaitedFor(t *testing.T) {
	for waits, want := range []bool{true, false} {
		s, main := new(Lessons).NewSchedule(), &Task{ID: "main"}
		s.Read(main.Spawn("goroutine", 1), "x", "", nil, false)
		main.Waits += waits
		s.Write(main, "x", "")
		if got, again := s.Postponed("goroutine"), s.Finish(false); got != want || again != want {
			t.Errorf("after %d waits: postponed %t, run again %t; want both %t", waits, got, again, want)
		}
	}
}

func TestWideningForgetsWhatWasStale(t *testing.T) {
	var lessons Lessons
	run := func(widened bool) Staleness {
		s, task := lessons.NewSchedule(), &Task{ID: "a"}
		seen := s.Read(task, "x", "", nil, true)
		s.Write(task, "x", "")
		s.Finish(widened)
		return seen
	}
	if got := [...]Staleness{run(false), run(true), run(false)}; got != [...]Staleness{Current, LaterPass, Current} {
		t.Errorf("staleness of three runs is %v", got)
	}
}

func TestSettlingKeepsTheOrderOfTheRun(t *testing.T) {
	var lessons Lessons
	run := func() (s *Schedule, ran string, seen Staleness) {
		s = lessons.NewSchedule()
		s.Add("r", Certain, func() bool { ran += "r"; seen = s.Read(&Task{ID: "r"}, "x", "", nil, false); return true })
		s.Add("w", Lost, func() bool { ran += "w"; s.Write(&Task{ID: "w"}, "x", ""); return true })
		s.Drain()
		return s, ran, seen
	}
	first, _, _ := run()
	again := first.Settle()
	if _, ran, seen := run(); !again || ran != "rw" || seen == Current {
		t.Errorf("run again %t, in the order %s with staleness %d; want rw and a stale value", again, ran, seen)
	}
}
