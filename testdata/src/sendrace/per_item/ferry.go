// Package ferry starts a goroutine for each item, with and without harm.
package ferry

import (
	"context"
	"database/sql"
	"strconv"
	"sync"

	"github.com/IBM/sarama"
	confluent "github.com/confluentinc/confluent-kafka-go/v2/kafka"
	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodconfluent"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/safe/goodwriter"
)

type Crossing struct {
	ID      int
	EventID string
	Vessel  string
}

var producer = goodsarama.New()

func send(topic, key string) {
	safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)}))
}

func FromChannel(crossings <-chan Crossing) {
	for c := range crossings {
		go send("ferry.berths", c.Vessel) // want "sendrace: ferry.berths"
		go send("ferry.stubs", c.EventID)
		go send("ferry.metrics", c.Vessel)
		go send("ferry.berths.retry", c.Vessel)
		go send("ferry.flags", c.Vessel) //kafkalint:unordered
	}
}

type Notice interface {
	GetMessageId() string
	Harbour() string
}

func FromGetters(notices <-chan Notice) {
	for n := range notices {
		go send("ferry.harbours", n.Harbour()) // want "sendrace"
		go send("ferry.notices", n.GetMessageId())
	}
}

func FromSelect(ctx context.Context, crossings <-chan Crossing) {
	room := make(chan struct{}, 8)
	for {
		select {
		case c := <-crossings:
			room <- struct{}{}
			go func() { // want "sendrace"
				send("ferry.ramps", c.Vessel)
				<-room
			}()
		case <-ctx.Done():
			return
		}
	}
}

func OneAtATime(crossings <-chan Crossing) {
	room := make(chan struct{}, 1)
	for c := range crossings {
		room <- struct{}{}
		go func() {
			send("ferry.gates", c.Vessel)
			<-room
		}()
	}
}

func Locked(crossings <-chan Crossing) {
	var turn sync.Mutex
	for c := range crossings {
		turn.Lock()
		go func() {
			defer turn.Unlock()
			send("ferry.locks", c.Vessel)
		}()
	}
}

func Awaited(crossings <-chan Crossing) {
	for c := range crossings {
		var running sync.WaitGroup
		running.Go(func() { send("ferry.decks", c.Vessel) })
		running.Wait()
	}
}

func Chained(crossings <-chan Crossing, turn chan struct{}) {
	for c := range crossings {
		mine, next := turn, make(chan struct{})
		turn = next
		go func() {
			<-mine
			send("ferry.chains", c.Vessel)
			close(next)
		}()
	}
}

func Fleet(vessels []Crossing) {
	for _, c := range vessels {
		go send("ferry.rolls", c.Vessel)
	}
}

func due(rows *sql.Rows) (all []Crossing) {
	for rows.Next() {
		var c Crossing
		safe.Report(rows.Scan(&c.ID, &c.Vessel))
		all = append(all, c)
	}
	return all
}

func FromQuery(rows *sql.Rows) {
	var running sync.WaitGroup
	for _, c := range due(rows) {
		running.Go(func() { send("ferry.slots", c.Vessel) }) // want "sendrace"
		running.Go(func() { send("ferry.rows", strconv.Itoa(c.ID)) })
	}
	running.Wait()
}

func FromReader(ctx context.Context, r *kafka.Reader) {
	w := goodwriter.New("ferry.echoes")
	for {
		m := safe.Must(r.ReadMessage(ctx))
		go func() { safe.Report(w.WriteMessages(ctx, kafka.Message{Key: m.Key})) }() // want "sendrace"
	}
}

func FromPoll(ctx context.Context) {
	client := goodfranz.New()
	for {
		for _, r := range client.PollFetches(ctx).Records() {
			go func() { // want "sendrace"
				safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "ferry.wakes", Key: r.Key}).FirstErr())
			}()
		}
	}
}

func FromConsumer(consumer *confluent.Consumer) {
	p, byHand := goodconfluent.New(), "ferry.lanes"
	for {
		m := safe.Must(consumer.ReadMessage(-1))
		go goodconfluent.Send(p, &confluent.Message{TopicPartition: goodconfluent.To("ferry.horns"), Key: m.Key}) // want "sendrace"
		go goodconfluent.Send(p, &confluent.Message{TopicPartition: confluent.TopicPartition{Topic: &byHand, Partition: 2}, Key: m.Key})
	}
}
