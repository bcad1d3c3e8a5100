// A function that makes IDs may be handed to a library without being the source of every ID of its type.
package main

import (
	"context"
	"slices"
	"sync"

	"github.com/google/uuid"
	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type tabID uuid.UUID

func newTabID() tabID { return tabID(uuid.New()) }

func (id tabID) String() string { return uuid.UUID(id).String() }

var (
	client   = goodfranz.New()
	defaults sync.Map
	tabs     []tabID
)

func settled(id tabID) bool {
	safe.Report(client.ProduceSync(context.Background(),
		&kgo.Record{Topic: "tavern.payments", Key: []byte(id.String())},
		&kgo.Record{Topic: "tavern.refunds", Key: []byte(newTabID().String())}, // want "nokey: tavern.refunds"
	).FirstErr())
	return true
}

func main() {
	defaults.Store("tab", newTabID)
	tabs = slices.DeleteFunc(tabs, settled)
}
