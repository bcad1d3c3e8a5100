// Producers built in HTTP handlers, and ones built for them at start-up or on first use.
package main

import (
	"log"
	"net/http"
	"sync"

	"github.com/IBM/sarama"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/fixtures/src/shortlived/http_handlers/notes"
)

type server struct {
	once   sync.Once
	client *kgo.Client
}

func (s *server) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	s.once.Do(func() { s.client = safe.Must(kgo.NewClient(goodfranz.Seeds())) })
	safe.Report(s.client.ProduceSync(r.Context(), &kgo.Record{Topic: "lobby.visits", Value: []byte(r.URL.Path)}).FirstErr())
}

func perRequest(_ http.ResponseWriter, r *http.Request) {
	client, err := kgo.NewClient(goodfranz.Seeds()) // want "shortlived"
	if err != nil {
		return
	}
	defer client.Close()
	safe.Report(client.ProduceSync(r.Context(), &kgo.Record{Topic: "lobby.knocks", Value: []byte(r.URL.Path)}).FirstErr())
}

func withProducer() http.HandlerFunc {
	producer := safe.Must(sarama.NewSyncProducer(safe.Brokers(), goodsarama.Config()))
	return func(_ http.ResponseWriter, r *http.Request) {
		safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: "lobby.bells", Value: sarama.StringEncoder(r.URL.Path)}))
	}
}

func main() {
	http.Handle("/visit", &server{})
	http.HandleFunc("/knock", perRequest)
	http.Handle("/bell", withProducer())
	http.HandleFunc("/note", func(_ http.ResponseWriter, r *http.Request) {
		safe.Report(notes.Leave(r.FormValue("text")))
	})
	log.Fatal(http.ListenAndServe("localhost:8080", nil))
}
