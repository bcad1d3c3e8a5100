// The twin of request_context: middleware stores the key.
package main

import (
	"log"
	"net/http"

	"github.com/IBM/sarama"
	"github.com/cloudevents/sdk-go/protocol/kafka_sarama/v2"
	cloudevents "github.com/cloudevents/sdk-go/v2"

	"example.com/framed/safe"
	"example.com/framed/safe/ibm"
)

func keyed(w http.ResponseWriter, r *http.Request) {
	ctx := kafka_sarama.WithMessageKey(r.Context(), sarama.StringEncoder(r.FormValue("order")))
	http.DefaultServeMux.ServeHTTP(w, r.WithContext(ctx))
}

func main() {
	client := safe.Must(cloudevents.NewClient(safe.Must(kafka_sarama.NewSender(safe.Brokers(), ibm.Config(), "warren.orders"))))
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		safe.Report(client.Send(r.Context(), cloudevents.NewEvent()))
	})
	log.Print(http.ListenAndServe("localhost:8080", http.HandlerFunc(keyed)))
}
