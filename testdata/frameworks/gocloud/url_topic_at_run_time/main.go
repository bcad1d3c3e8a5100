// The variable that completes a URL tells of the topic, and the key_name is not that of the entry.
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
	topic := safe.Must(pubsub.OpenTopic(ctx, "kafka://"+os.Getenv("TONGS_ORDERS_TOPIC")+"?key_name=billet")) // want "idempotence"
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(ctx, &pubsub.Message{Metadata: map[string]string{"ingot": line.ID}})) // want "nokey: TONGS_ORDERS_TOPIC"
	}
}
