// A producer that is only made when there is none is not made for each message.
package main

import (
	"net/http"
	"os"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type link struct{ producer sarama.SyncProducer }

func (l *link) connect() (err error) {
	l.producer, err = sarama.NewSyncProducer(safe.Brokers(), goodsarama.Config())
	return err
}

func (l *link) ServeHTTP(http.ResponseWriter, *http.Request) {
	if l.producer == nil && l.connect() != nil {
		return
	}
	if goodsarama.Send(l.producer, &sarama.ProducerMessage{Topic: "causeway.crossings"}) != nil {
		safe.Report(l.producer.Close())
		l.producer = nil
	}
}

type forgetful struct{ producer sarama.SyncProducer }

func (f *forgetful) connect() (err error) {
	f.producer, err = sarama.NewSyncProducer(safe.Brokers(), goodsarama.Config()) // want "shortlived"
	return err
}

func (f *forgetful) ServeHTTP(http.ResponseWriter, *http.Request) {
	if f.connect() != nil {
		return
	}
	safe.Report(goodsarama.Send(f.producer, &sarama.ProducerMessage{Topic: "causeway.floods"}))
	safe.Report(f.producer.Close())
}

func main() {
	http.Handle("/crossing", &link{})
	http.Handle("/flood", &forgetful{})
	safe.Report(http.ListenAndServe(os.Getenv("ADDRESS"), nil))
}
