package client

import "github.com/kafkalint/kafkalint/internal/value"

// Change is an administrative change to the topics in Topic.
type Change struct {
	At         value.Origin
	Topic      value.Value
	Grows      bool
	Partitions value.Value // of a new topic
	Cleanup    value.Value // its cleanup.policy
}

// CleanupPolicy is the topic setting that turns on compaction.
const CleanupPolicy = "cleanup.policy"

// The protocol's numbers for the operations that take a value out of a topic's setting.
const (
	OpDelete   = 1
	OpSubtract = 3
)

// EntryFields names the fields of a client's type for one topic setting. Op is empty if it has no operation.
type EntryFields struct{ Name, Value, Op string }

// Cleanup returns the CleanupPolicy that a list of settings gives a topic, or nil.
func (c *Call) Cleanup(list value.Value, fields EntryFields) (policy value.Value) {
	c.Elements(list, func(item value.Alt) {
		entry := value.Value{item}
		name, ok := c.Field(entry, fields.Name).Constant()
		if ok && name.Text == CleanupPolicy && (fields.Op == "" || !Removes(c.Field(entry, fields.Op))) {
			policy = c.Field(entry, fields.Value)
		}
	})
	return policy
}

// Removes reports whether an operation on a topic's setting takes its value out, rather than putting it in.
func Removes(op value.Value) bool {
	n, ok := op.Constant()
	return ok && (n.Int == OpDelete || n.Int == OpSubtract)
}
