// Package depot needs no key: it chooses each partition itself.
package depot

import (
	"context"
	"hash/crc32"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/safe/goodwriter"
)

func Manual(shard int32, body []byte) error {
	cfg := goodsarama.Config()
	cfg.Producer.Partitioner = sarama.NewManualPartitioner
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), cfg))
	defer producer.Close()
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "depot.orders", Partition: shard, Value: sarama.ByteEncoder(body)})
}

func ByHeader(ctx context.Context, tenant, body []byte) error {
	w := goodwriter.New("depot.payments")
	defer w.Close()
	w.Balancer = kafka.BalancerFunc(func(m kafka.Message, partitions ...int) int {
		if len(m.Headers) == 0 {
			return partitions[0]
		}
		return partitions[crc32.ChecksumIEEE(m.Headers[0].Value)%uint32(len(partitions))]
	})
	return w.WriteMessages(ctx, kafka.Message{Headers: []kafka.Header{{Key: "tenant", Value: tenant}}, Value: body})
}

func Dialled(ctx context.Context, shard int, body []byte) error {
	conn, err := kafka.DialLeader(ctx, "tcp", safe.Brokers()[0], "depot.shipments", shard)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.Write(body); err != nil {
		return err
	}
	if _, err := conn.WriteCompressedMessages(kafka.Snappy.Codec(), kafka.Message{Value: body}); err != nil {
		return err
	}
	_, err = conn.WriteMessages(kafka.Message{Value: body})
	return err
}

func Requested(ctx context.Context, shard int, body []byte) error {
	client := &kafka.Client{Addr: kafka.TCP(safe.Brokers()...)}
	_, err := client.Produce(ctx, &kafka.ProduceRequest{
		Topic:        "depot.inventory",
		Partition:    shard,
		RequiredAcks: kafka.RequireAll,
		Records:      kafka.NewRecordReader(kafka.Record{Value: kafka.NewBytes(body)}),
	})
	return err
}

func Raw(shard int32, body []byte) error {
	broker := sarama.NewBroker(safe.Brokers()[0])
	if err := broker.Open(sarama.NewConfig()); err != nil {
		return err
	}
	defer broker.Close()
	request := &sarama.ProduceRequest{RequiredAcks: sarama.WaitForAll}
	request.AddMessage("depot.ledger", shard, &sarama.Message{Value: body})
	_, err := broker.Produce(request)
	return err
}
