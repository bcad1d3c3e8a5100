// A message of the program's own type gets its key from a helper before it is converted.
package main

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

type parcel kafka.Message

func (p *parcel) address(id string) { p.Key = []byte(id) }

func prepare(p *parcel, id string) { p.address(id) }

func (p *parcel) fill(body []byte) { p.Value = body }

func main() {
	w := goodwriter.New("")
	for _, line := range safe.Lines() {
		keyed := &parcel{Topic: "packhorse.orders"}
		prepare(keyed, line.ID)
		safe.Report(w.WriteMessages(context.Background(), kafka.Message(*keyed)))

		keyless := &parcel{Topic: "packhorse.refunds"} // want "nokey: packhorse.refunds"
		keyless.fill(line.Body)
		safe.Report(w.WriteMessages(context.Background(), kafka.Message(*keyless)))
	}
}
