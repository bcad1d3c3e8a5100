// With Return.Errors off, a failed send still fails its transaction's commit.
package main

import (
	"os"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	config := goodsarama.Config()
	config.Producer.Return.Successes, config.Producer.Return.Errors = false, false
	config.Producer.Transaction.ID = os.Getenv("TRANSACTIONAL_ID")
	transactional := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config))
	safe.Report(transactional.BeginTxn())
	transactional.Input() <- &sarama.ProducerMessage{Topic: "notary.deeds"}
	safe.Report(transactional.CommitTxn())

	config = goodsarama.Config()
	config.Producer.Return.Successes, config.Producer.Return.Errors = false, false
	plain := safe.Must(sarama.NewAsyncProducer(safe.Brokers(), config)) // want "asyncerr: Return.Errors is off"
	plain.Input() <- &sarama.ProducerMessage{Topic: "notary.drafts"}
}
