// Whatever the URL, only Kafka can serve it. It may have a key_name, so nothing is said of the key.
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
	topic := safe.Must(pubsub.OpenTopic(ctx, os.Getenv("CRUCIBLE_ORDERS_URL"))) // want "idempotence: URLOpener"
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(ctx, &pubsub.Message{Metadata: map[string]string{"ingot": line.ID}}))
	}
}
