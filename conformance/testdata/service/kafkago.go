package main

import (
	"context"
	"log"
	"time"

	"github.com/segmentio/kafka-go"
)

func init() { producers["kafkago"] = withKafkaGo }

func withKafkaGo(broker string, waves [][]string) error {
	writer := &kafka.Writer{Addr: kafka.TCP(broker), Topic: topic, BatchTimeout: time.Millisecond}
	for _, wave := range waves {
		var messages []kafka.Message
		for _, id := range wave {
			messages = append(messages, kafka.Message{Key: []byte(id)})
		}
		ctx, cancel := context.WithTimeout(context.Background(), deadline)
		log.Print(writer.WriteMessages(ctx, messages...))
		cancel()
	}
	return nil
}
