// The sends that are traced to a producer outweigh one that may as well be another's.
package main

import (
	"os"
	"sync"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func config() *sarama.Config {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	return cfg
}

func main() {
	gauges := safe.Must(sarama.NewSyncProducer(safe.Brokers(), config()))
	till := safe.Must(sarama.NewSyncProducer(safe.Brokers(), config())) // want "idempotence"
	var spare sync.Pool
	spare.Put(gauges)
	spare.Put(till)
	key := sarama.StringEncoder(os.Args[1])
	safe.Report(goodsarama.Send(gauges, &sarama.ProducerMessage{Topic: "tollgate.metrics", Key: key}))
	safe.Report(goodsarama.Send(till, &sarama.ProducerMessage{Topic: "tollgate.payments", Key: key}))
	safe.Report(goodsarama.Send(spare.Get().(sarama.SyncProducer), &sarama.ProducerMessage{Topic: "tollgate.refunds", Key: key}))
}
