package codec

import (
	"encoding/json"

	"example.com/fixtures/src/flow/deep_wrappers/transport"
)

type Encoder struct {
	prefix string
	next   *transport.Transport
}

func New(prefix string) *Encoder { return &Encoder{prefix, transport.Dial()} }

func (e *Encoder) Encode(name string, key []byte, event any) error {
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	return e.next.Deliver(transport.Frame{Topic: e.prefix + name, Key: key, Body: body})
}
