// A default that the program refuses to run with, or parses something over, is not the setting.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func required(acks int) error {
	if acks == 0 {
		return errors.New("give the number of acknowledgements")
	}
	return nil
}

func main() {
	checkedAcks, uncheckedAcks := flag.Int("kegs", 0, ""), flag.Int("casks", 0, "")
	flag.Parse()
	if err := required(*checkedAcks); err != nil {
		log.Fatal(err)
	}
	checked, unchecked := goodwriter.New("brewery.orders"), goodwriter.New("brewery.invoices")
	checked.RequiredAcks = kafka.RequiredAcks(*checkedAcks)
	unchecked.RequiredAcks = kafka.RequiredAcks(*uncheckedAcks) // want "acks"
	parsed := &kafka.Writer{Addr: kafka.TCP(safe.Brokers()...), Topic: "brewery.vats", Balancer: kafka.Murmur2Balancer{}, BatchSize: 1}
	safe.Report(parsed.RequiredAcks.UnmarshalText([]byte(os.Getenv("ACKS"))))
	for _, line := range safe.Lines() {
		for _, w := range []*kafka.Writer{checked, unchecked, parsed} {
			safe.Report(w.WriteMessages(context.Background(), kafka.Message{Key: []byte(line.ID)}))
		}
	}
}
