package flow

import (
	"cmp"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/describe"
	"github.com/kafkalint/kafkalint/internal/flow/order"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file notes the writes to a buffer that come before a client is done with a message which points into it.

// loan is a field of a message that the client still needs after the send has returned.
type loan struct {
	*describe.Loan
	field     string
	buffer    *value.Buffer
	task      *order.Task
	goroutine *describe.Goroutine
	sent      value.Milestone
}

var changeOf = map[value.WriteKind]model.Change{value.Empties: model.Emptied, value.Releases: model.Pooled, value.Reclaims: model.Returned}

func (l *loan) note(w *value.Write, early bool) {
	l.Overwrite = cmp.Or(l.Overwrite, &model.Overwrite{At: w.At.Entry().Position(), Field: l.field, By: changeOf[w.Kind], Early: early})
}

// checkLoans looks at what the key and the value of a message point into as it is sent. It returns nil if they point into no buffer.
func (m *machine) checkLoans(msg client.Message) (record *describe.Loan) {
	for i, field := range []value.Value{msg.Key, msg.Value} {
		view := field.Current().View()
		if view == nil {
			continue
		}
		record = cmp.Or(record, &describe.Loan{})
		l := &loan{Loan: record, field: []string{"Key", "Value"}[i], buffer: view.Buffer, task: m.task.Root(), goroutine: m.goroutine}
		if w := m.spoilt(view, msg.Retained); w != nil {
			l.note(w, true)
		} else if msg.Retained {
			m.retain(l, view)
		}
	}
	// A helper that encodes the value may use a buffer. One from another package would cost too much to load.
	for _, q := range msg.Value.OwnQuestions() {
		if q.About == value.Body && q.Name.Pkg == msg.Made.Frame.Func.Pkg {
			m.askOptionally(m.site, q)
		}
	}
	return record
}

// spoilt returns a write that has changed the bytes of a view since it was taken, or nil.
func (m *machine) spoilt(view *value.View, retained bool) *value.Write {
	for _, w := range view.Buffer.Writes {
		harmless := w.Kind == value.Fills || w.Kind == value.Empties && !retained && view.Buffer.Viewed < w.When
		if w.When > view.Born && !harmless && w.Reached.Passed() {
			return w
		}
	}
	// One loop has collected views of a buffer that it refills, and a later one sends them: only the last is intact.
	if view.Refill != nil && m.repeat != nil && m.repeat.Born > view.Born && (m.repeat.Batch || m.repeat.Over != nil) {
		if loop := m.loopAt(view.Pass + 1); loop != nil && loop.Born == view.Pass && loop.Recurring() == loop && m.repeat.Born > loop.Ended {
			return view.Refill
		}
	}
	return nil
}

// retain keeps a loan until the goroutine waits for something.
func (m *machine) retain(l *loan, view *value.View) {
	m.Heap.Pass(&l.sent)
	m.loans = append(m.loans, l)
	for loop := m.repeat; loop != nil && view.Refill != nil; loop = loop.Parent {
		if loop.Born == view.Pass && loop.Goroutine == m.goroutine {
			loop.AtEnd = append(loop.AtEnd, func() {
				if view.Refill != nil && slices.Contains(m.loans, l) && l.sent.MayBePassed() && !m.dead && !loop.Retry && !loop.Pauses {
					l.note(view.Refill, false)
				}
			})
		}
	}
	if root := m.task.Root(); view.Refill == nil && len(l.buffer.Writes) > 0 && l.buffer.Born < root.Born && !root.Once && m.root != nil {
		m.askOptionally(m.site, callersOf(m.root)) // they may do it again
	}
}

// mayHaveLent reports whether the running code may have made a loan.
func (m *machine) mayHaveLent(l *loan) bool {
	return l.task == m.task.Root() && l.goroutine == m.goroutine && l.sent.MayBePassed()
}

// spoil notes a write to a buffer that the client may still need.
func (m *machine) spoil(b *value.Buffer, w *value.Write) {
	for _, l := range m.loans {
		if l.buffer == b && m.mayHaveLent(l) && !(m.replaying && m.repeat != nil && m.repeat.Pauses) {
			l.note(w, false)
		}
	}
}

// endLoans ends the loans of the running code, which may have waited for their results, and reports whether it had any.
func (m *machine) endLoans() bool {
	had := len(m.loans)
	if had > 0 && !m.frame.failing {
		m.loans = slices.DeleteFunc(m.loans, m.mayHaveLent)
	}
	return had > len(m.loans)
}
