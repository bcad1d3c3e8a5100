// No topic here is order-sensitive by its name, so only the events that it carries are evidence.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

type kind int

const (
	HiveCreated kind = iota
	HiveDeleted
)

type event struct {
	Kind kind
	Name string
}

func main() {
	name := os.Args[1]
	announce("frame.created", name)
	announce("frame.updated", name)
	record(event{Kind: HiveCreated, Name: name})
	record(event{Kind: HiveDeleted, Name: name})
	addQueen(name)
	dropQueen(name)

	keyed("comb.created", name)
	keyed("comb.deleted", name)
	onlyNew("swarm.created", name)
	onlyNew("smoker.deleted", name)
	to("apiary.arrivals", "drone.created")
	to("apiary.departures", "drone.deleted")
	to("apiary.log", "veil.created")
	to("apiary.log", "veil.deleted")
	to("apiary.sortings", "created_at")
	to("apiary.sortings", "updated_at")
	logs(name)
	dates(name)
}

func announce(what, name string) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "apiary.frames", Value: []byte(what + name)})) // want "nokey: frame.created.* and .*frame.updated"
}

func record(e event) {
	body, _ := json.Marshal(e)
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "apiary.hives", Value: body})) // want "nokey: HiveCreated and HiveDeleted"
}

func addQueen(name string) {
	body, _ := json.Marshal(map[string]string{"action": "created", "name": name})
	sendQueen(body)
}

func dropQueen(name string) {
	body, _ := json.Marshal(map[string]string{"action": "deleted", "name": name})
	sendQueen(body)
}

func sendQueen(body []byte) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "apiary.queens", Value: body})) // want "nokey"
}

func keyed(what, name string) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "apiary.combs", Key: []byte(name), Value: []byte(what)}))
}

func onlyNew(what, name string) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "apiary.news", Value: []byte(what + name)}))
}

func to(topic, what string) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Value: []byte(what)}))
}

func logs(name string) {
	log.Print("jar created")
	log.Print("jar deleted")
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "apiary.jars", Value: []byte(name)}))
}

func dates(day string) {
	body, _ := json.Marshal(map[string]string{"created": day, "updated": day})
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: "apiary.surveys", Value: body}))
}
