// A request's context is unknown, but it has no key in a command that never stores one.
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
	client := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "burrow.orders"))))
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		safe.Report(client.Send(r.Context(), cloudevents.NewEvent())) // want "nokey: burrow.orders"
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}
