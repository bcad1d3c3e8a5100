// A command that sends one message, after waiting in a loop for the cluster.
package main

import (
	"os"
	"time"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() { safe.Report(announce(os.Args[1])) }

func announce(text string) error {
	var producer sarama.SyncProducer
	var err error
	for range 5 {
		if producer, err = sarama.NewSyncProducer(safe.Brokers(), goodsarama.Config()); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	if err != nil {
		return err
	}
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "crier.announcements", Value: sarama.StringEncoder(text)})
}
