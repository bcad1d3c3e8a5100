// The key is the metadata entry that KeyName names, so it takes both.
package main

import (
	"context"

	"gocloud.dev/pubsub"
	"gocloud.dev/pubsub/kafkapubsub"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	ctx := context.Background()
	unnamed := safe.Must(kafkapubsub.OpenTopic(safe.Brokers(), kafkapubsub.MinimalConfig(), "mine.shipments", nil)) // want "idempotence: in the config given to kafkapubsub.OpenTopic"
	misnamed := safe.Must(kafkapubsub.OpenTopic(safe.Brokers(), ibm.Config(), "mine.trades", &kafkapubsub.TopicOptions{KeyName: "seam"}))
	sound := safe.Must(kafkapubsub.OpenTopic(safe.Brokers(), ibm.Config(), "mine.orders", &kafkapubsub.TopicOptions{KeyName: "wagon"}))
	for _, line := range safe.Lines() {
		safe.Report(unnamed.Send(ctx, &pubsub.Message{Metadata: map[string]string{"wagon": line.ID}}))  // want "nokey: mine.shipments.*KeyName"
		safe.Report(misnamed.Send(ctx, &pubsub.Message{Metadata: map[string]string{"wagon": line.ID}})) // want "nokey: mine.trades.*KeyName"
		safe.Report(sound.Send(ctx, &pubsub.Message{Metadata: map[string]string{"wagon": line.ID}}))
	}
}
