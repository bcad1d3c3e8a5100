package probe

import (
	"reflect"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// variant is what a probe message has besides its key.
type variant struct {
	topic     string
	partition int64
	keyForm   int
}

// session is one process that sends to a topic. The number of partitions is
// fixed, since a partitioner may rightly keep what it has worked out from it.
type session struct {
	*examiner
	variant
	partitions int

	machine                *eval.Machine
	installed, partitioner eval.Value
	failure                *eval.Failure // in making the partitioner
}

// The seeds of two processes. A partitioner with a random seed of its own maps keys differently in each.
const (
	surveySeed = 1
	sweepSeed  = 2
)

func (e *examiner) open(v variant, partitions int, seed uint64) *session {
	s := &session{examiner: e, variant: v, partitions: partitions, machine: e.world.NewMachine(seed)}
	if s.failure = s.run(func(m *eval.Machine) { s.installed = m.Need(m.Evaluate(e.recipe)) }); s.failure == nil {
		s.switchTo(v.topic)
	}
	return s
}

func (s *session) switchTo(topic string) {
	s.topic = topic
	s.failure = s.run(func(m *eval.Machine) {
		s.partitioner = s.dialect.ForTopic(m, s.installed, eval.String(topic).With(eval.FromTopic))
	})
}

// run notes the constants that the code compared its input with. After a
// bound has been reached, it runs nothing more: the next probe would only reach it again.
func (s *session) run(do func(m *eval.Machine)) *eval.Failure {
	if s.exhausted != nil {
		s.machine.Trace = eval.Trace{}
		return s.exhausted
	}
	failure := s.machine.Run(func() { do(s.machine) })
	if failure != nil && failure.Kind == eval.Exhausted {
		s.exhausted = failure
	}
	s.learn(s.machine.Trace.Compared)
	return failure
}

// message returns a probe message. It has no key if key is nil.
func (s *session) message(key []byte) eval.Value {
	m := s.machine
	fields := map[string]eval.Value{
		"Topic":     eval.String(s.topic).With(eval.FromTopic),
		"Partition": eval.Int(s.partition),
		"Value":     s.dialect.encode(m, s.keyForm, eval.String("{}")),
	}
	if key != nil {
		fields["Key"] = s.dialect.encode(m, s.keyForm, eval.String(string(key)).With(eval.FromKey))
	}
	return s.dialect.Message(m.Struct(fields, s.fieldsUsed))
}

func (s *session) send(key string) outcome { return s.sendBytes([]byte(key)) }

func (s *session) sendBytes(key []byte) outcome {
	o := outcome{key: string(key), partitions: s.partitions, status: undecided, failure: s.failure}
	if s.failure != nil {
		return o
	}
	o.failure = s.run(func(m *eval.Machine) {
		partition, err := s.dialect.Partition(m, s.partitioner, s.message(key), s.partitions)
		if err.Known() && err.Type != nil {
			o.status = refused
			return
		}
		o.partition, o.marks, o.status = int(m.Need(partition).Int()), partition.Marks, placed
	})
	o.trace = s.machine.Trace
	switch f := o.failure; {
	case f == nil || f.Kind < eval.Panic:
	case f.Kind == eval.OutOfBounds && isPartitionList(f.Indexed, s.partitions):
		o.status, o.partition = placed, int(f.Index)
	default:
		o.status = crashed
	}
	if s.function == nil && o.key != "" {
		s.function = o.trace.Outermost
	}
	return o
}

func isPartitionList(list eval.Value, partitions int) bool {
	elems := list.Elems()
	return list.Kind() == reflect.Slice && list.Type.Elem.Kind == reflect.Int &&
		len(elems) == partitions && elems[partitions-1].Int() == int64(partitions-1)
}

func (s *session) sendAll(keys []string) []outcome {
	outcomes := make([]outcome, len(keys))
	for i, key := range keys {
		outcomes[i] = s.send(key)
	}
	return outcomes
}

// constants returns the integers in the code that has run, and zero.
func (s *session) constants() map[uint32]bool {
	found := map[uint32]bool{0: true}
	collect := func(n *ir.Node) bool {
		if n.Op == ir.Const && n.Type != nil && n.Type.IsInteger() {
			found[uint32(n.Int)] = true
		}
		return true
	}
	ir.Walk(s.recipe, collect)
	for fn := range s.machine.Entered {
		ir.Walk(fn.Body, collect)
	}
	return found
}
