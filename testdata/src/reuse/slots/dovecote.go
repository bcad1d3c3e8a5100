// Package dovecote gives each message bytes of its own.
package dovecote

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodwriter"
)

func Buffers(ctx context.Context, notes []string) {
	buffers := make([]bytes.Buffer, len(notes))
	var batch []kafka.Message
	for i, note := range notes {
		buffers[i].Reset()
		buffers[i].WriteString(note)
		batch = append(batch, kafka.Message{Value: buffers[i].Bytes()})
	}
	safe.Report(goodwriter.New("dovecote.notes").WriteMessages(ctx, batch...))
}

func Arrays(ctx context.Context, rings []uint64) {
	keys := make([][8]byte, len(rings))
	var batch []kafka.Message
	for i, ring := range rings {
		binary.BigEndian.PutUint64(keys[i][:], ring)
		batch = append(batch, kafka.Message{Key: keys[i][:]})
	}
	safe.Report(goodwriter.New("dovecote.rings").WriteMessages(ctx, batch...))
}

func Fields(ctx context.Context, rings []uint64) {
	holes := make([]struct{ key [8]byte }, len(rings))
	var batch []kafka.Message
	for i, ring := range rings {
		binary.BigEndian.PutUint64(holes[i].key[:], ring)
		batch = append(batch, kafka.Message{Key: holes[i].key[:]})
	}
	safe.Report(goodwriter.New("dovecote.holes").WriteMessages(ctx, batch...))
}

var client = goodfranz.New()

func detach(r *kgo.Record) { r.Value = bytes.Clone(r.Value) }

func CopiedByHelper(ctx context.Context, lines *bufio.Scanner) {
	for lines.Scan() {
		r := &kgo.Record{Topic: "dovecote.lines", Value: lines.Bytes()}
		detach(r)
		client.Produce(ctx, r, func(_ *kgo.Record, err error) { safe.Report(err) })
	}
}

func HandedOver(ctx context.Context, notes <-chan string) {
	var buffer bytes.Buffer
	for note := range notes {
		buffer.Reset()
		buffer.WriteString(note)
		client.Produce(ctx, &kgo.Record{Topic: "dovecote.gifts", Value: buffer.Bytes()}, func(_ *kgo.Record, err error) { safe.Report(err) })
		buffer = bytes.Buffer{}
	}
}
