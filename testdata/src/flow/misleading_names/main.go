// A library's function is not taken to end the program, or to make up an ID, because of its name.
package main

import (
	"context"
	"log"
	"os"
	"os/exec"
	"runtime/debug"

	"github.com/google/uuid"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func send(client *kgo.Client, record *kgo.Record) {
	safe.Report(client.ProduceSync(context.Background(), record).FirstErr())
}

func main() {
	client := goodfranz.New()
	debug.SetPanicOnFault(true)
	log.Print(new(exec.ExitError).ExitCode())
	send(client, &kgo.Record{Topic: "aviary.orders"}) // want "nokey: aviary.orders"

	send(client, &kgo.Record{Topic: "aviary.payments", Key: []byte(uuid.NewSHA1(uuid.NameSpaceURL, []byte(os.Args[1])).String())})
}
