// A URL picks the driver and names the topic. The opener that the driver registers has a configuration that retries.
package main

import (
	"context"

	"gocloud.dev/pubsub"
	_ "gocloud.dev/pubsub/kafkapubsub"

	"example.com/framed/safe"
)

func main() {
	ctx := context.Background()
	topic := safe.Must(pubsub.OpenTopic(ctx, "kafka://forge.orders")) // want "idempotence: forge.orders.*URLOpener$"
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(ctx, &pubsub.Message{Metadata: map[string]string{"ingot": line.ID}})) // want "nokey: forge.orders.*key_name in a URL"
	}
}
