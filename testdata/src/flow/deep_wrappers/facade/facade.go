package facade

import (
	"fmt"

	"example.com/fixtures/src/flow/deep_wrappers/codec"
)

type Bus struct{ next *codec.Encoder }

func New() *Bus { return &Bus{codec.New("thrift.")} }

func (b *Bus) Publish(name string, key []byte, event any) error {
	if err := b.next.Encode(name, key, event); err != nil {
		return fmt.Errorf("publish %s: %w", name, err)
	}
	return nil
}
