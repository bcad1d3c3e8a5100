// Package tannery changes buffers before synchronous sends.
package tannery

import (
	"bytes"
	"context"
	"encoding/binary"
	"sync"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var (
	w    = goodwriter.New("tannery.hides")
	vats = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

func OneBuffer(ctx context.Context, hides []string) {
	var vat bytes.Buffer
	var batch []kafka.Message
	for _, hide := range hides {
		vat.Reset()
		vat.WriteString(hide)
		batch = append(batch, kafka.Message{Value: vat.Bytes()}) // want "reuse: is reset before the message is sent"
	}
	safe.Report(w.WriteMessages(ctx, batch...))
}

func OneKey(ctx context.Context, numbers []uint64) {
	key := make([]byte, 8)
	var batch []kafka.Message
	for _, number := range numbers {
		binary.BigEndian.PutUint64(key, number)
		batch = append(batch, kafka.Message{Key: key}) // want "reuse: the Key"
	}
	safe.Report(goodwriter.New("tannery.tags").WriteMessages(ctx, batch...))
}

func SentEachTime(ctx context.Context, hides []string) {
	var vat bytes.Buffer
	var batch []kafka.Message
	for _, hide := range hides {
		vat.Reset()
		vat.WriteString(hide)
		batch = append(batch[:0], kafka.Message{Value: vat.Bytes()})
		safe.Report(w.WriteMessages(ctx, batch...))
	}
}

func PartsOfOne(ctx context.Context, bundles <-chan []string) {
	var slab []byte
	for bundle := range bundles {
		slab = slab[:0]
		var batch []kafka.Message
		for _, hide := range bundle {
			start := len(slab)
			slab = append(slab, hide...)
			batch = append(batch, kafka.Message{Value: slab[start:]})
		}
		safe.Report(w.WriteMessages(ctx, batch...))
	}
}

func EachItsOwn(ctx context.Context, hides []string) {
	var own []*bytes.Buffer
	for range hides {
		own = append(own, new(bytes.Buffer))
	}
	var batch []kafka.Message
	for i, hide := range hides {
		own[i].Reset()
		own[i].WriteString(hide)
		batch = append(batch, kafka.Message{Value: own[i].Bytes()})
	}
	safe.Report(w.WriteMessages(ctx, batch...))
}

// Reset alone leaves the bytes as they are.
func ResetEarly(ctx context.Context, hide string) {
	vat := bytes.NewBufferString(hide)
	value := vat.Bytes()
	vat.Reset()
	safe.Report(w.WriteMessages(ctx, kafka.Message{Value: value}))
}

func soak(hide string) []byte {
	vat := vats.Get().(*bytes.Buffer)
	defer vats.Put(vat)
	vat.WriteString(hide)
	return vat.Bytes()
}

func FromHelper(ctx context.Context, hide string) {
	safe.Report(w.WriteMessages(ctx, kafka.Message{Value: soak(hide)})) // want "reuse: goes back to a pool before"
}

func PooledAfter(ctx context.Context, hide string) {
	vat := vats.Get().(*bytes.Buffer)
	defer vats.Put(vat)
	vat.WriteString(hide)
	safe.Report(w.WriteMessages(ctx, kafka.Message{Value: vat.Bytes()}))
}
