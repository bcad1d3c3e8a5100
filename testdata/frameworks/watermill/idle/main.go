// Nothing is sent with this publisher, and the inventory says so.
package main

import (
	"github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	publisher := safe.Must(kafka.NewPublisher(kafka.PublisherConfig{Brokers: safe.Brokers(), OverwriteSaramaConfig: ibm.Config()}, nil))
	safe.Report(publisher.Close())
}
