// Package auger writes on a connection, whose topic and partition are fixed when it is dialled.
package auger

import (
	"context"
	"time"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
)

func Bore(ctx context.Context, body []byte) {
	dialer := &kafka.Dialer{Timeout: 10 * time.Second}
	conn := safe.Must(dialer.DialLeader(ctx, "tcp", safe.Brokers()[0], "auger.holes", 2))
	defer conn.Close()
	safe.Must(conn.WriteMessages(kafka.Message{Value: body}))
	safe.Must(conn.WriteMessages(kafka.Message{Topic: "auger.holes", Key: []byte("auger"), Value: body}))
	safe.Must(conn.WriteMessages(kafka.Message{Topic: "auger.bits", Value: body})) // want "badconfig"
}
