// A hook that runs before a command completes its configuration.
package main

import (
	"github.com/IBM/sarama"

	"example.com/fixtures/src/flow/command_hooks/command"
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

var repaired, neglected = sarama.NewConfig(), sarama.NewConfig()

func main() {
	repaired.Producer.Retry.Max, neglected.Producer.Retry.Max = 0, 0
	(&command.Command{
		Run: func([]string) {
			producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), repaired))
			safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "lantern.wicks"}))
		},
		PreRun: func([]string) { repaired.Producer.Return.Successes = true },
	}).Execute()
	(&command.Command{
		Run: func([]string) {
			producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), neglected)) // want "badconfig: Return.Successes"
			safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "lantern.oils"}))
		},
		PreRun: func([]string) { neglected.ClientID = "lantern" },
	}).Execute()
}
