// An admin call that subtracts "compact" from a topic's policy does not make it compacted. One that appends it does.
package main

import (
	"context"

	"github.com/IBM/sarama"
	confluent "github.com/confluentinc/confluent-kafka-go/v2/kafka"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

const policy = "cleanup.policy"

func main() {
	ctx, compact := context.Background(), "compact"
	safe.Report(safe.Must(sarama.NewClusterAdmin(safe.Brokers(), nil)).IncrementalAlterConfig(sarama.TopicResource, "baler.hay",
		map[string]sarama.IncrementalAlterConfigsEntry{policy: {Operation: sarama.IncrementalAlterConfigsOperationSubtract, Value: &compact}}, false))

	client := &kafka.Client{Addr: kafka.TCP(safe.Brokers()...)}
	safe.Must(client.IncrementalAlterConfigs(ctx, &kafka.IncrementalAlterConfigsRequest{Resources: []kafka.IncrementalAlterConfigsRequestResource{
		{ResourceName: "baler.straw", Configs: []kafka.IncrementalAlterConfigsRequestConfig{{Name: policy, Value: compact, ConfigOperation: kafka.ConfigOperationSubtract}}},
	}}))

	franz := safe.Must(kadm.NewOptClient(kgo.SeedBrokers(safe.Brokers()...)))
	safe.Must(franz.AlterTopicConfigs(ctx, []kadm.AlterConfig{{Op: kadm.SubtractConfig, Name: policy, Value: &compact}}, "baler.silage"))
	safe.Must(franz.AlterTopicConfigs(ctx, []kadm.AlterConfig{{Op: kadm.AppendConfig, Name: policy, Value: &compact}}, "baler.twine"))

	values := map[string]string{policy: compact}
	safe.Must(safe.Must(confluent.NewAdminClient(&confluent.ConfigMap{})).IncrementalAlterConfigs(ctx, []confluent.ConfigResource{
		{Name: "baler.clover", Config: []confluent.ConfigEntry{{Name: policy, Value: compact, IncrementalOperation: confluent.AlterConfigOpTypeDelete}}},
		{Name: "baler.flax", Config: confluent.StringMapToIncrementalConfigEntries(values, map[string]confluent.AlterConfigOpType{policy: confluent.AlterConfigOpTypeSubtract})},
		{Name: "baler.wire", Config: confluent.StringMapToIncrementalConfigEntries(values, map[string]confluent.AlterConfigOpType{policy: confluent.AlterConfigOpTypeAppend})},
	}))

	safe.Report(goodwriter.New("").WriteMessages(ctx,
		kafka.Message{Topic: "baler.hay"},
		kafka.Message{Topic: "baler.straw"},
		kafka.Message{Topic: "baler.silage"},
		kafka.Message{Topic: "baler.clover"},
		kafka.Message{Topic: "baler.flax"},
		kafka.Message{Topic: "baler.twine"}, // want "nokey: compacted"
		kafka.Message{Topic: "baler.wire"},  // want "nokey: compacted"
	))
}
