// The defaults of flag and pflag count as known; what an operator may opt in to does not.
package main

import (
	"flag"
	"os"

	"github.com/IBM/sarama"
	"github.com/spf13/pflag"

	"example.com/fixtures/src/safe"
)

var (
	destination = flag.String("to", "bistro.orders", "where to send")
	spread      = flag.Bool("spread", false, "ignore keys")
)

func main() {
	var second, third string
	flag.StringVar(&second, "orders-topic", "bistro.menus", "where else to send")
	set := pflag.NewFlagSet("bistro", pflag.ExitOnError)
	set.StringVarP(&third, "copy", "c", "bistro.invoices", "where to copy")
	safe.Report(set.Parse(os.Args[1:]))

	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	flag.IntVar(&cfg.Producer.Retry.Max, "retries", 5, "how often to retry") // want "idempotence"
	flag.Parse()
	if *spread {
		cfg.Producer.Partitioner = sarama.NewRoundRobinPartitioner
	}
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	for _, line := range safe.Lines() {
		safe.Report(producer.SendMessages([]*sarama.ProducerMessage{
			{Topic: *destination, Value: sarama.ByteEncoder(line.Body)}, // want "nokey: bistro.orders"
			{Topic: second, Value: sarama.ByteEncoder(line.Body)},
			{Topic: third, Value: sarama.ByteEncoder(line.Body)}, // want "nokey: bistro.invoices"
		}))
	}
}
