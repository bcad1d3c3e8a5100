// Package library takes its context from importers, which may have put a key in it.
package library

import (
	"context"

	"github.com/cloudevents/sdk-go/protocol/kafka_sarama/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

var client = safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "den.orders"))))

func Announce(ctx context.Context) error { return client.Send(ctx, cloudevents.NewEvent()) }
