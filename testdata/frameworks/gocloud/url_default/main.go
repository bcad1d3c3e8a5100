// A URL's default picks the driver that is judged.
package main

import (
	"context"
	"flag"

	"gocloud.dev/pubsub"
	_ "gocloud.dev/pubsub/kafkapubsub"
	_ "gocloud.dev/pubsub/mempubsub"

	"example.com/framed/safe"
)

func main() {
	url := flag.String("url", "kafka://slag.orders", "")
	flag.Parse()
	topic := safe.Must(pubsub.OpenTopic(context.Background(), *url)) // want "idempotence: slag.orders"
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(context.Background(), &pubsub.Message{Body: []byte(line.Text)})) // want "nokey: slag.orders"
	}
}
