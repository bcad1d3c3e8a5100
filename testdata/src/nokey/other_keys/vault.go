// Package vault is given keys that are not meant for partitioning.
package vault

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"log"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

func Signed(ctx context.Context, key, body []byte) error {
	mac := hmac.New(sha256.New, key)
	mac.Write(body)
	return writer.WriteMessages(ctx, kafka.Message{Topic: "vault.seals", Value: mac.Sum(body)})
}

func Fetched(ctx context.Context, key string) error {
	body := safe.Must(os.ReadFile("cache/" + key))
	return writer.WriteMessages(ctx, kafka.Message{Topic: "vault.scrolls", Value: body})
}

func Labelled(ctx context.Context, key string, label []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "vault.labels", Headers: []kafka.Header{{Key: key, Value: label}}})
}

type Object struct{ Bucket, Key string }

func Uploaded(ctx context.Context, o Object) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "vault.uploads", Value: safe.Must(json.Marshal(o))})
}

type Deposit struct{ PartitionKey string }

func NamedForKafka(ctx context.Context, d Deposit) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "vault.boxes", Value: safe.Must(json.Marshal(d))}) // want "nokey: Deposit.PartitionKey"
}

func OnlyLogged(ctx context.Context, key string, body []byte) error {
	log.Print(key)
	return writer.WriteMessages(ctx, kafka.Message{Topic: "vault.doors", Value: body}) // want "nokey: offered in key"
}
