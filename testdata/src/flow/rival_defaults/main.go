// One key has a default in each of several registries and sets of flags.
package main

import (
	"context"
	"encoding/json"
	"os"

	"github.com/segmentio/kafka-go"
	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

var writer = goodwriter.New("")

func send(topic string, key []byte) {
	safe.Report(writer.WriteMessages(context.Background(), kafka.Message{Topic: topic, Key: key}))
}

func flagsFor(topic string) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ExitOnError)
	flags.String("into", topic, "")
	return flags
}

func main() {
	counts, sales := viper.New(), viper.New()
	counts.SetDefault("to", "orchard.metrics")
	sales.SetDefault("to", "orchard.orders")
	trace, pay := flagsFor("orchard.logs"), flagsFor("orchard.payments")
	var either map[string]*pflag.FlagSet
	safe.Report(json.Unmarshal([]byte(os.Args[1]), &either))
	for _, line := range safe.Lines() {
		send(counts.GetString("to"), nil)
		send(sales.GetString("to"), nil) // want "nokey: orchard.orders"
		send(safe.Must(trace.GetString("into")), nil)
		send(safe.Must(pay.GetString("into")), nil) // want "nokey: orchard.payments"
		send(safe.Must(either[line.ID].GetString("into")), nil)
		send(safe.Must(either[string(line.Body)].GetString("into")), []byte(line.ID))
	}
}
