// With two drivers, a URL that is only known at run time need not mean Kafka.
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
	topic := safe.Must(pubsub.OpenTopic(ctx, os.Getenv("LADLE_ORDERS_URL")))
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(ctx, &pubsub.Message{Body: []byte(line.Text)}))
	}
}
