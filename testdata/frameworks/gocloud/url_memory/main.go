// The Kafka driver is linked in, but the URL picks another.
package main

import (
	"context"

	"gocloud.dev/pubsub"
	_ "gocloud.dev/pubsub/kafkapubsub"
	_ "gocloud.dev/pubsub/mempubsub"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	topic := safe.Must(pubsub.OpenTopic(ctx, "mem://bellows.orders"))
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(ctx, &pubsub.Message{Body: []byte(line.Text)}))
	}
}
