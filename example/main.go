// Shop is a small service for trying kafkalint. It has three faults in its use
// of Kafka, and the compiler and go vet see none of them.
package main

import (
	"log"
	"net/http"
	"os"
	"strings"

	"example.com/shop/bus"
	"example.com/shop/checkout"
)

func main() {
	events := bus.New(strings.Split(os.Getenv("KAFKA_BROKERS"), ","))
	defer events.Close()
	service := checkout.NewService(events)

	http.HandleFunc("POST /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		respond(w, service.Place(r.Context(), r.PathValue("id")))
	})
	http.HandleFunc("DELETE /orders/{id}", func(w http.ResponseWriter, r *http.Request) {
		respond(w, service.Cancel(r.Context(), r.PathValue("id")))
	})
	log.Print(http.ListenAndServe("localhost:8080", nil))
}

func respond(w http.ResponseWriter, err error) {
	if err != nil {
		log.Print(err)
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}
