// Package raw uses the low-level sends, which all name their partition.
package raw

import (
	"context"
	"net"

	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func Conns(ctx context.Context, socket net.Conn, partition kafka.Partition, body []byte) {
	dialled := safe.Must(kafka.DialPartition(ctx, "tcp", safe.Brokers()[0], partition))
	safe.Must(dialled.Write(body))
	safe.Must(kafka.NewConn(socket, "raw.orders", partition.ID).WriteMessages(kafka.Message{Value: body}))
	conn := kafka.NewConnWith(socket, kafka.ConnConfig{Topic: "raw.payments", Partition: partition.ID})
	_, _, _, _, err := conn.WriteCompressedMessagesAt(kafka.Gzip.Codec(), kafka.Message{Value: body})
	safe.Report(err)
}

func Client(ctx context.Context, partition int) {
	client := &kafka.Client{Addr: kafka.TCP(safe.Brokers()...)}
	safe.Must(client.RawProduce(ctx, &kafka.RawProduceRequest{Topic: "raw.refunds", Partition: partition, RequiredAcks: kafka.RequireAll}))
}

func Leader(partition int32, batch *sarama.RecordBatch) error {
	client := safe.Must(sarama.NewClient(safe.Brokers(), nil))
	request := &sarama.ProduceRequest{RequiredAcks: sarama.WaitForAll}
	request.AddBatch("raw.invoices", partition, batch)
	return safe.Must(client.Leader("raw.invoices", partition)).AsyncProduce(request, func(_ *sarama.ProduceResponse, err error) { safe.Report(err) })
}

func Request(ctx context.Context, partition int32, records []byte) {
	request := kmsg.NewPtrProduceRequest()
	request.Topics = []kmsg.ProduceRequestTopic{{Topic: "raw.trades", Partitions: []kmsg.ProduceRequestTopicPartition{{Partition: partition, Records: records}}}}
	safe.Must(goodfranz.New().Request(ctx, request))
}
