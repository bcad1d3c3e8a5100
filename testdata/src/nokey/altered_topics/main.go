// Topics made compacted after their creation, with the admin calls of three clients.
package main

import (
	"context"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func main() {
	ctx := context.Background()
	client := &kafka.Client{Addr: kafka.TCP(safe.Brokers()...)}
	safe.Must(client.AlterConfigs(ctx, &kafka.AlterConfigsRequest{Resources: []kafka.AlterConfigRequestResource{
		{ResourceType: kafka.ResourceTypeTopic, ResourceName: "press.fonts", Configs: []kafka.AlterConfigRequestConfig{{Name: "cleanup.policy", Value: "compact"}}},
		{ResourceType: kafka.ResourceTypeTopic, ResourceName: "press.proofs", Configs: []kafka.AlterConfigRequestConfig{{Name: "cleanup.policy", Value: "delete"}}},
	}}))
	safe.Must(client.IncrementalAlterConfigs(ctx, &kafka.IncrementalAlterConfigsRequest{Resources: []kafka.IncrementalAlterConfigsRequestResource{
		{ResourceType: kafka.ResourceTypeTopic, ResourceName: "press.inks", Configs: []kafka.IncrementalAlterConfigsRequestConfig{{Name: "cleanup.policy", Value: "compact"}}},
	}}))

	policy := "compact"
	admin := safe.Must(sarama.NewClusterAdmin(safe.Brokers(), nil))
	safe.Report(admin.IncrementalAlterConfig(sarama.TopicResource, "press.plates", map[string]sarama.IncrementalAlterConfigsEntry{
		"cleanup.policy": {Operation: sarama.IncrementalAlterConfigsOperationSet, Value: &policy},
	}, false))

	compactRollers(ctx)

	w := goodwriter.New("")
	for _, line := range safe.Lines() {
		safe.Report(w.WriteMessages(ctx,
			kafka.Message{Topic: "press.fonts", Value: line.Body},   // want "nokey: press.fonts"
			kafka.Message{Topic: "press.inks", Value: line.Body},    // want "nokey: press.inks"
			kafka.Message{Topic: "press.plates", Value: line.Body},  // want "nokey: press.plates"
			kafka.Message{Topic: "press.rollers", Value: line.Body}, // want "nokey: press.rollers"
			kafka.Message{Topic: "press.proofs", Value: line.Body},
		))
	}
}
