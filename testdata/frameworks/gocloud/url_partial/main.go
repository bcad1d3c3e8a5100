// A URL of which only a part is constant still tells the driver, and something of the topic.
package main

import (
	"context"
	"os"

	"gocloud.dev/pubsub"
	_ "gocloud.dev/pubsub/kafkapubsub"
	_ "gocloud.dev/pubsub/mempubsub"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	topic := safe.Must(pubsub.OpenTopic(ctx, "kafka://"+os.Getenv("SITE")+".smelter.orders?key_name=ingot")) // want "idempotence: smelter.orders"
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(ctx, &pubsub.Message{Metadata: map[string]string{"ingot": line.ID}}))
		safe.Report(topic.Send(ctx, &pubsub.Message{Body: []byte(line.Text)})) // want "nokey: smelter.orders"
	}
}
