// Package declared makes exceptions inside a declaration that covers a whole block.
package declared

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

//kafkalint:ordered
const (
	turns   = "bridge.turns"
	cheers  = "bridge.cheers" //kafkalint:unordered
	dealing = "bridge.dealing"
)

//kafkalint:unordered
const (
	waves = "bridge.waves"
	//kafkalint:ordered
	bids = "bridge.bids"
)

//kafkalint:ordered
const scores = "bridge.scores" /* want "directive: contradicts .* line 27" */ //kafkalint:unordered

func Send(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: turns, Value: body}, // want "nokey: bridge.turns"
		&kgo.Record{Topic: cheers, Value: body},
		&kgo.Record{Topic: dealing, Value: body}, // want "nokey: bridge.dealing"
		&kgo.Record{Topic: waves, Value: body},
		&kgo.Record{Topic: bids, Value: body},   // want "nokey: bridge.bids"
		&kgo.Record{Topic: scores, Value: body}, // want "nokey: bridge.scores"
	).FirstErr()
}

// The exception is on the call, and only the function's directive covers the message.
//
//kafkalint:ordered
func Play(ctx context.Context, body []byte) {
	client := goodfranz.New()
	card := &kgo.Record{Topic: "bridge.cards", Value: body} // want "nokey: bridge.cards"
	chat := &kgo.Record{Topic: "bridge.chat", Value: body}
	safe.Report(client.ProduceSync(ctx, card).FirstErr())
	safe.Report(client.ProduceSync(ctx, chat).FirstErr()) //kafkalint:unordered
}

//kafkalint:hash crc32
const (
	tables = "bridge.tables"
	seats  = "bridge.seats" //kafkalint:hash murmur2
)

func Seat(ctx context.Context, player, body []byte) {
	forTables := safe.Must(kgo.NewClient(goodfranz.Seeds())) // want "mixedhash: bridge.tables"
	forSeats := safe.Must(kgo.NewClient(goodfranz.Seeds()))
	safe.Report(forTables.ProduceSync(ctx, &kgo.Record{Topic: tables, Key: player, Value: body}).FirstErr())
	safe.Report(forSeats.ProduceSync(ctx, &kgo.Record{Topic: seats, Key: player, Value: body}).FirstErr())
}
