package global

import (
	"sync"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

var (
	Topic string
	Early = &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), BatchSize: 1}
	Late  *kafka.Writer
	Lazy  = sync.OnceValue(func() *kafka.Writer {
		return &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "museum.guides", RequiredAcks: kafka.RequireAll, BatchSize: 1} // want "roundrobin"
	})
)

func init() {
	Topic = "museum.shop." + "orders"
	Early.Balancer, Early.RequiredAcks, Early.MaxAttempts = &kafka.Hash{}, kafka.RequireAll, 1
}

func Setup() {
	Late = &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "museum.halls", Balancer: &kafka.Hash{}, BatchSize: 1} // want "acks"
}
