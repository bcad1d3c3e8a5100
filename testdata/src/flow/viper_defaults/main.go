// Viper's defaults, set in another package, and read by key or by unmarshalling.
package main

import (
	"context"

	"github.com/spf13/viper"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/flow/viper_defaults/config"
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func main() {
	routes := config.Load()
	client := goodfranz.New()
	for _, line := range safe.Lines() {
		safe.Report(client.ProduceSync(context.Background(),
			&kgo.Record{Topic: viper.GetString("kafka.primary"), Value: line.Body}, // want "nokey: nursery.shop.carts"
			&kgo.Record{Topic: viper.GetString("kafka.secondary"), Value: line.Body},
			&kgo.Record{Topic: viper.GetString("kafka.other"), Value: line.Body},
			&kgo.Record{Topic: routes.Out.Main, Value: line.Body}, // want "nokey: nursery.shop.refunds"
		).FirstErr())
	}
}
