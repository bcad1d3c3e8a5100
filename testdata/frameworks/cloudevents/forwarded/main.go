// An event that is received may bring the extension with it.
package main

import (
	"log"
	"net/http"

	"github.com/cloudevents/sdk-go/protocol/kafka_sarama/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func main() {
	client := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "pond.orders"))))
	copies := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "pond.refunds"))))
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		received := safe.Must(cloudevents.NewEventFromHTTPRequest(r))
		safe.Report(client.Send(r.Context(), *received))
		safe.Report(copies.Send(r.Context(), received.Clone()))
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
