// A function becomes a balancer by being assigned to a variable of that type.
package main

import (
	"context"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func bySum(msg kafka.Message, partitions ...int) int { // want "customhash"
	sum := len(msg.Key)
	for _, b := range msg.Key {
		sum += int(b)
	}
	return partitions[sum%len(partitions)]
}

func asJava(msg kafka.Message, partitions ...int) int {
	return kafka.Murmur2Balancer{}.Balance(msg, partitions...)
}

func main() {
	var summing kafka.BalancerFunc = bySum
	var agreeing kafka.BalancerFunc = asJava
	first, second := goodwriter.New("abacus.beads"), goodwriter.New("abacus.rods")
	first.Balancer, second.Balancer = summing, agreeing
	msg := kafka.Message{Key: []byte(os.Args[1])}
	safe.Report(first.WriteMessages(context.Background(), msg))
	safe.Report(second.WriteMessages(context.Background(), msg))
}
