// A key that signs the message is a secret, and not one to partition by.
package main

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

func signed(key, body []byte) {
	mac := hmac.New(sha256.New, key)
	mac.Write(body)
	signature := kafka.Header{Key: "signature", Value: mac.Sum(nil)}
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "notary.seals", Value: body, Headers: []kafka.Header{signature}}))
}

func labelled(key, body []byte) {
	label := kafka.Header{Key: "label", Value: key}
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "notary.deeds", Value: body, Headers: []kafka.Header{label}})) // want "nokey: dropped"
}

func main() {
	line := safe.Lines()[0]
	signed([]byte(line.ID), line.Body)
	labelled([]byte(line.ID), line.Body)
}
