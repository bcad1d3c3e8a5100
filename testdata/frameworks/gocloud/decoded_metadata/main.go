// Metadata that is decoded may have the entry that KeyName names.
package main

import (
	"context"
	"encoding/json"

	"gocloud.dev/pubsub"
	"gocloud.dev/pubsub/kafkapubsub"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	topic := safe.Must(kafkapubsub.OpenTopic(safe.Brokers(), ibm.Config(), "ore.orders", &kafkapubsub.TopicOptions{KeyName: "id"}))
	for _, line := range safe.Lines() {
		var msg pubsub.Message
		safe.Report(json.Unmarshal([]byte(line.Text), &msg.Metadata))
		safe.Report(topic.Send(context.Background(), &msg))
	}
}
