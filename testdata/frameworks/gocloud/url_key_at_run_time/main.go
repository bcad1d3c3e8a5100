// A key_name that is only known at run time may be that of any entry.
package main

import (
	"context"
	"os"

	"gocloud.dev/pubsub"
	_ "gocloud.dev/pubsub/kafkapubsub"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	topic := safe.Must(pubsub.OpenTopic(ctx, "kafka://mould.orders?key_name="+os.Getenv("KEY"))) // want "idempotence: mould.orders"
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(ctx, &pubsub.Message{Metadata: map[string]string{"ingot": line.ID}}))
	}
}
