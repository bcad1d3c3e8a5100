package main

import (
	"log"
	"time"

	"github.com/IBM/sarama"
)

func init() { producers["sarama"] = withSarama }

func withSarama(broker string, waves [][]string) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Retry.Backoff = 20 * time.Millisecond
	producer, err := sarama.NewAsyncProducer([]string{broker}, config)
	if err != nil {
		return err
	}
	for _, wave := range waves {
		for _, id := range wave {
			producer.Input() <- &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(id)}
			pause()
		}
		for range wave {
			select {
			case <-producer.Successes():
			case err := <-producer.Errors():
				log.Print(err)
			}
		}
	}
	return producer.Close()
}
