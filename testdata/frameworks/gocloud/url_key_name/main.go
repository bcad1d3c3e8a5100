// The twin of url, with key_name and an opener of its own.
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
	mux := new(pubsub.URLMux)
	mux.RegisterTopic(kafkapubsub.Scheme, &kafkapubsub.URLOpener{Brokers: safe.Brokers(), Config: ibm.Config()})
	topic := safe.Must(mux.OpenTopic(ctx, "kafka://anvil.orders?key_name=ingot"))
	for _, line := range safe.Lines() {
		safe.Report(topic.Send(ctx, &pubsub.Message{Metadata: map[string]string{"ingot": line.ID}}))
	}
}
