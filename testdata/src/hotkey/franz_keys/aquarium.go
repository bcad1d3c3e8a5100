// Package aquarium has franz-go keys that hardly vary.
package aquarium

import (
	"context"
	"encoding/binary"
	"fmt"
	"strconv"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

type Tank struct {
	client *kgo.Client
	name   string
}

func NewTank(name string) *Tank { return &Tank{goodfranz.New(), name} }

var defaultKey = []byte("tank")

func (t *Tank) Hot(ctx context.Context, topic string, salt bool, body []byte) error {
	return t.client.ProduceSync(ctx,
		&kgo.Record{Topic: "aquarium.fish", Key: defaultKey, Value: body},                // want "hotkey"
		&kgo.Record{Topic: "aquarium.plants", Key: []byte(""), Value: body},              // want "hotkey"
		&kgo.Record{Topic: "aquarium.water", Key: []byte(fmt.Sprint(salt)), Value: body}, // want "hotkey"
		&kgo.Record{Topic: topic, Key: []byte(topic), Value: body},                       // want "hotkey"
	).FirstErr()
}

type Kind string

const (
	Fresh Kind = "fresh"
	Salt  Kind = "salt"
)

// An enumeration is reported only in strict mode.
func (t *Tank) Spread(ctx context.Context, topic, id string, kind Kind, body []byte) error {
	return t.client.ProduceSync(ctx,
		&kgo.Record{Topic: "aquarium.tanks", Key: []byte(t.name), Value: body},
		&kgo.Record{Topic: "aquarium.kinds", Key: []byte(kind), Value: body},
		&kgo.Record{Topic: topic, Key: []byte(topic + "/" + id), Value: body},
	).FirstErr()
}

// Built fills a key that starts empty.
func (t *Tank) Built(ctx context.Context, id uint64, body []byte) error {
	key := make([]byte, 8)
	binary.BigEndian.PutUint64(key, id)
	appended := strconv.AppendUint([]byte{}, id, 10)
	return t.client.ProduceSync(ctx,
		&kgo.Record{Topic: "aquarium.pumps", Key: key, Value: body},
		&kgo.Record{Topic: "aquarium.lamps", Key: appended, Value: body},
	).FirstErr()
}
