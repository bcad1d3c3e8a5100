// Defaults in the struct tags of two configuration libraries.
package main

import (
	"context"

	"github.com/caarlos0/env/v11"
	"github.com/kelseyhightower/envconfig"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type routing struct {
	Primary   string `env:"PRIMARY" envDefault:"pier.bookings"`
	Secondary string `env:"SECONDARY" envDefault:"pier.gulls"`
	Target    string `env:"PIER_REFUNDS_TOPIC,required"`
}

type delivery struct {
	Copy       string `envconfig:"COPY" default:"pier.payments"`
	Idempotent bool   `envconfig:"IDEMPOTENT" default:"true"`
}

func main() {
	r := safe.Must(env.ParseAs[routing]())
	var d delivery
	envconfig.MustProcess("", &d)

	opts := []kgo.Opt{goodfranz.Seeds()}
	if !d.Idempotent {
		opts = append(opts, kgo.DisableIdempotentWrite())
	}
	client := safe.Must(kgo.NewClient(opts...))
	for _, line := range safe.Lines() {
		safe.Report(client.ProduceSync(context.Background(),
			&kgo.Record{Topic: r.Primary, Value: line.Body}, // want "nokey: pier.bookings"
			&kgo.Record{Topic: r.Secondary, Value: line.Body},
			&kgo.Record{Topic: r.Target, Value: line.Body}, // want "nokey"
			&kgo.Record{Topic: d.Copy, Value: line.Body},   // want "nokey: pier.payments"
		).FirstErr())
	}
}
