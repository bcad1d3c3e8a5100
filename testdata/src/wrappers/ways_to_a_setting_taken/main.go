// The twin of ways_to_a_setting.
package main

import (
	"github.com/IBM/sarama"
	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/platform/by/entry"
	"example.com/platform/by/getter"
	"example.com/platform/by/maker"
	"example.com/platform/by/mode"
	"example.com/platform/by/plugin"
	"example.com/platform/by/setkey"
	"example.com/platform/by/toggle"
	"example.com/platform/by/untyped"
	"example.com/platform/by/variable"
)

func main() {
	brokers, id := safe.Brokers(), safe.Lines()[0].ID
	variable.Balancer = kafka.Murmur2Balancer{}
	plugin.Register(func(cfg *sarama.Config) {
		cfg.Producer.Idempotent, cfg.Producer.RequiredAcks, cfg.Net.MaxOpenRequests = true, sarama.WaitForAll, 1
	})
	safe.Report(variable.New(brokers).Send("fulcrum.pulleys", id))
	safe.Report(mode.New(brokers, "keyed").Send("fulcrum.wedges", id))
	safe.Report(toggle.New(brokers, toggle.Keyed()).Send("fulcrum.screws", id))
	safe.Report(safe.Must(maker.NewKeyed(brokers)).Send("fulcrum.axles", id))
	safe.Report(safe.Must(untyped.New(brokers, goodsarama.Config())).Send("fulcrum.gears", id))
	safe.Report(safe.Must(getter.New(brokers, goodsarama.Config)).Send("fulcrum.cams", id))
	safe.Report(safe.Must(plugin.New(brokers)).Send("fulcrum.cranks", id))
	safe.Report(safe.Must(entry.New(brokers[0], &entry.Settings{Once: true})).Send("fulcrum.belts", id))
	safe.Report(safe.Must(setkey.New(brokers[0], true)).Send("fulcrum.springs", id))
}
