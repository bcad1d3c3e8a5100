// A helper that logs an error and hands it on is still the way out of a failure.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func failed(step string, err error) error {
	log.Printf("%s failed", step)
	log.Print("see the manual")
	return fmt.Errorf("%s: %w", step, err)
}

func configure(cfg *sarama.Config) error {
	name, err := os.Hostname()
	if err != nil {
		return failed("naming the client", err)
	}
	cfg.ClientID, cfg.Producer.Return.Successes = name, true
	return nil
}

func configureInPart(cfg *sarama.Config) error {
	name, err := os.Hostname()
	if err != nil {
		return failed("naming the client", err)
	}
	cfg.ClientID = name
	return nil
}

func main() {
	whole, partial := sarama.NewConfig(), sarama.NewConfig()
	whole.Producer.Retry.Max, partial.Producer.Retry.Max = 0, 0
	if configure(whole) != nil || configureInPart(partial) != nil {
		return
	}
	sound := safe.Must(sarama.NewSyncProducer(safe.Brokers(), whole))
	safe.Report(goodsarama.Send(sound, &sarama.ProducerMessage{Topic: "foundry.moulds"}))
	rejected := safe.Must(sarama.NewSyncProducer(safe.Brokers(), partial)) // want "badconfig: Return.Successes"
	safe.Report(goodsarama.Send(rejected, &sarama.ProducerMessage{Topic: "foundry.ingots"}))
}
