// No topic here is order-sensitive by its name, so only a key that is offered is evidence.
package main

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"os"

	"github.com/IBM/sarama"
	confluent "github.com/confluentinc/confluent-kafka-go/v2/kafka"
	"github.com/google/uuid"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/safe/goodwriter"
)

var (
	ctx      = context.Background()
	writer   = goodwriter.New("")
	producer = goodsarama.New()
	client   = goodfranz.New()
	rdkafka  = goodconfluent.New()
)

type entry struct {
	PartitionKey string
	Body         []byte
}

func main() {
	id, body := os.Args[1], []byte(os.Args[2])
	var entries []entry
	safe.Report(json.Unmarshal(body, &entries))

	safe.Report(forgets(id, body))
	safe.Report(retries(id, body))
	safe.Report(replaces(id, body))
	safe.Report(forgetsEach(entries))
	safe.Report(inHeader(id, body))
	safe.Report(forwards(&sarama.ConsumerMessage{Key: []byte(id), Value: body}))

	safe.Report(uses(id, body))
	safe.Report(lossy(id, body))
	safe.Report(declared(id, body))
	safe.Report(neverGiven("", body))
	safe.Report(neverFilled(entry{Body: body}))
	safe.Report(switchedOff(id, body, false))
	safe.Report(routes(id, body))
	safe.Report(keysOneOfTwo(id, body))
	safe.Report(labelsOneOfTwo(id, body))
	safe.Report(otherKey(id, body))
	safe.Report(signs(&signer{}, body))
	safe.Report(answers(&sarama.ConsumerMessage{Key: []byte(id)}))
	safe.Report(connects(settings{Key: id}))
}

func forgets(key string, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.firings", Value: body}) // want "nokey: the key offered in key is dropped"
}

func retries(orderingKey string, body []byte) error {
	attempt := func() error {
		return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.flues", Value: body}) // want "nokey: orderingKey"
	}
	if attempt() == nil {
		return nil
	}
	return attempt()
}

func replaces(msgKey string, body []byte) error {
	return client.ProduceSync(ctx, &kgo.Record{Topic: "kiln.glazes", Key: []byte(uuid.NewString()), Value: body}).FirstErr() // want "nokey: msgKey"
}

func forgetsEach(entries []entry) error {
	var batch []*sarama.ProducerMessage
	for _, e := range entries {
		batch = append(batch, &sarama.ProducerMessage{Topic: "kiln.shelves", Value: sarama.ByteEncoder(e.Body)}) // want "nokey: entry.PartitionKey"
	}
	return producer.SendMessages(batch)
}

func inHeader(pot string, body []byte) error {
	headers := []confluent.Header{{Key: "partition_key", Value: []byte(pot)}}
	return goodconfluent.Send(rdkafka, &confluent.Message{TopicPartition: goodconfluent.To("kiln.pots"), Headers: headers, Value: body}) // want "nokey: header partition_key"
}

func forwards(in *sarama.ConsumerMessage) error {
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "kiln.mirror", Value: sarama.ByteEncoder(in.Value)}) // want "nokey: ConsumerMessage.Key"
}

func uses(key string, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.cones", Key: []byte(key), Value: body})
}

func lossy(key string, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.metrics", Value: body})
}

func declared(key string, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.shards", Value: body}) //kafkalint:unordered
}

func neverGiven(key string, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.slips", Value: body})
}

func neverFilled(e entry) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.wheels", Value: e.Body})
}

func switchedOff(key string, body []byte, keyed bool) error {
	msg := kafka.Message{Topic: "kiln.stilts", Value: body}
	if keyed {
		msg.Key = []byte(key)
	}
	return writer.WriteMessages(ctx, msg)
}

func routes(key string, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln." + key, Value: body})
}

func keysOneOfTwo(key string, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.bisque", Key: []byte(key), Value: body}, kafka.Message{Topic: "kiln.tally", Value: body})
}

func labelsOneOfTwo(pot string, body []byte) error {
	labelled := kafka.Message{Topic: "kiln.traces", Headers: []kafka.Header{{Key: "partition_key", Value: []byte(pot)}}}
	return writer.WriteMessages(ctx, labelled, kafka.Message{Topic: "kiln.counts", Value: body})
}

func otherKey(apiKey string, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.visits", Value: body})
}

type signer struct{ secret ed25519.PrivateKey }

func signs(key *signer, body []byte) error {
	return writer.WriteMessages(ctx, kafka.Message{Topic: "kiln.marks", Value: ed25519.Sign(key.secret, body)})
}

func answers(in *sarama.ConsumerMessage) error {
	return goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "kiln.replies", Value: sarama.StringEncoder(in.Topic)})
}

type settings struct{ Cert, Key string }

func connects(s settings) error {
	return goodwriter.New("kiln.greetings").WriteMessages(ctx, kafka.Message{Value: []byte(s.Cert)})
}
