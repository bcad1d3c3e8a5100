package presets

import (
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

var (
	Base   = []kgo.Opt{goodfranz.Seeds(), kgo.ClientID("kart")}
	Sticky = []kgo.Opt{kgo.RecordPartitioner(kgo.StickyPartitioner())}
)

func Fast() (opts []kgo.Opt) {
	for _, opt := range []kgo.ProducerOpt{
		kgo.RequiredAcks(kgo.LeaderAck()),
		kgo.DisableIdempotentWrite(), // want "idempotence"
	} {
		opts = append(opts, opt)
	}
	return opts
}
