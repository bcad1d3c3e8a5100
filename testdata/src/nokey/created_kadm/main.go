// Topics that the program creates with kadm.
package main

import (
	"context"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	ctx := context.Background()
	client := goodfranz.New()
	admin := kadm.NewClient(client)
	compacted := map[string]*string{"cleanup.policy": kadm.StringPtr("compact")}
	safe.Must(admin.CreateTopics(ctx, 6, 3, compacted, "loom.patterns", "loom.yarns"))
	safe.Must(admin.ValidateCreateTopics(ctx, 6, 3, compacted, "loom.drafts"))
	safe.Must(admin.CreateTopic(ctx, 1, 3, nil, "loom.orders"))
	safe.Must(admin.CreateTopic(ctx, 6, 3, map[string]*string{"cleanup.policy": kadm.StringPtr("delete")}, "loom.offcuts"))
	safe.Must(admin.AlterTopicConfigs(ctx, []kadm.AlterConfig{{Op: kadm.SetConfig, Name: "cleanup.policy", Value: kadm.StringPtr("compact")}}, "loom.dyes"))

	for _, line := range safe.Lines() {
		safe.Report(client.ProduceSync(ctx,
			&kgo.Record{Topic: "loom.patterns", Key: []byte(line.ID), Value: line.Body},
			&kgo.Record{Topic: "loom.yarns", Value: line.Body}, // want "nokey: loom.yarns"
			&kgo.Record{Topic: "loom.dyes", Value: line.Body},  // want "nokey: loom.dyes"
			&kgo.Record{Topic: "loom.drafts", Value: line.Body},
			&kgo.Record{Topic: "loom.orders", Value: line.Body},
			&kgo.Record{Topic: "loom.offcuts", Value: line.Body},
		).FirstErr())
	}
}
