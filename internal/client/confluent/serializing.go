package confluent

import (
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/value"
)

// A SerializingProducer wraps a Producer, and has the same methods.
const serializingProducer = "SerializingProducer"

// plainName returns the name of the function or method that does the work of the one called.
func plainName(c *client.Call) string {
	return strings.Replace(c.Func.Name, serializingProducer, "Producer", 1)
}

// serializes reports whether the constructor may be given serializers, which take properties of their own out of the ConfigMap.
func serializes(c *client.Call) bool {
	return c.Func.Name == "New"+serializingProducer && !(client.Empty(c.Arg(1)) && client.Empty(c.Arg(2)))
}

// serializedKey returns the key that a SerializingProducer sends. Without a
// serializer that is none. One may well turn a zero value into bytes.
func serializedKey(c *client.Call, p *client.Producer, key value.Value) value.Value {
	if s, ok := p.State.(*state); ok && !s.serializesKeys {
		return client.Unset()
	}
	return client.Or(key, value.Of(c.Heap.Unknown(value.StringType, c.At)), client.IsZero)
}
