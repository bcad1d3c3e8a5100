// Adds partitions with kadm; a topic that is partitioned by hand keeps its placement.
package main

import (
	"context"
	"os"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	ctx := context.Background()
	manual := safe.Must(kgo.NewClient(goodfranz.Seeds(), kgo.RecordPartitioner(kgo.ManualPartitioner())))
	for i, line := range safe.Lines() {
		safe.Report(manual.ProduceSync(ctx, &kgo.Record{Topic: "silo.shipments", Partition: int32(i % 4), Key: []byte(line.ID), Value: line.Body}).FirstErr())
	}

	admin := kadm.NewClient(manual)
	safe.Must(admin.UpdatePartitions(ctx, 24, "silo.logs", "silo.inventory")) // want "repartition: silo.inventory"
	safe.Must(admin.CreatePartitions(ctx, 4, "silo.trades"))                  // want "repartition: silo.trades"
	safe.Must(admin.ValidateUpdatePartitions(ctx, 24, "silo.inventory"))
	safe.Must(admin.CreatePartitions(ctx, 4, "silo.shipments"))
	safe.Must(admin.CreatePartitions(ctx, 4, os.Args[1:]...))
}
