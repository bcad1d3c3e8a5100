// The kind of an event may be set on a library's object, which is then encoded.
package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
	"example.com/platform/envelope"
)

var writer = goodwriter.New("")

func announce(kind, name string) {
	var e envelope.Envelope
	e.Set("kind", kind)
	e.Set("name", name)
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "slipware.jugs", Value: safe.Must(json.Marshal(e))})) // want "nokey: jug.created.* and .*jug.deleted"
}

func withoutKind(kind string) {
	var e, audit envelope.Envelope
	audit.Set("kind", kind)
	e.Set("name", os.Args[1])
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "slipware.bowls", Value: safe.Must(json.Marshal(e))}))
}

func main() {
	announce("jug.created", os.Args[1])
	announce("jug.deleted", os.Args[1])
	withoutKind("bowl.created")
	withoutKind("bowl.deleted")
}
