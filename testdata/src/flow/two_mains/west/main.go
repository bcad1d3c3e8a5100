package main

import (
	"os"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/flow/two_mains/shared"
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

func main() {
	safe.Report(goodsarama.Send(shared.Open(), &sarama.ProducerMessage{Topic: "compass.west", Value: sarama.StringEncoder(os.Args[1])}))
}
