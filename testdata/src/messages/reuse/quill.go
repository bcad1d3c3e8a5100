// Package quill sends a scanner's own bytes.
package quill

import (
	"bufio"
	"context"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Copy(ctx context.Context) {
	client := goodfranz.New()
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		record := &kgo.Record{Topic: "quill.verses", Value: in.Bytes()} // want "reuse: \\Qthe Value of the message for \"quill.verses\" points into a buffer that is overwritten while the client still needs it, so other bytes can be stored in its place; copy it with bytes.Clone\\E$"
		client.Produce(ctx, record, func(_ *kgo.Record, err error) { safe.Report(err) })
	}
}
