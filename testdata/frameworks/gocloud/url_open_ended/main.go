// What follows the topic at run time may be a key_name.
package main

import (
	"context"
	"os"

	"gocloud.dev/pubsub"
	_ "gocloud.dev/pubsub/kafkapubsub"

	"example.com/framed/safe"
)

func main() {
	topic := safe.Must(pubsub.OpenTopic(context.Background(), "kafka://dross.orders"+os.Getenv("PARAMS"))) // want "idempotence"
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(context.Background(), &pubsub.Message{Metadata: map[string]string{"id": line.ID}}))
	}
}
