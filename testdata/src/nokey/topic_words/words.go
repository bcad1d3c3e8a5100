// Package words sends without a key to topics that only their words tell apart.
package words

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

func Ordered(ctx context.Context, region string, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: "OrderPlaced", Value: body},                                // want "nokey"
		&kgo.Record{Topic: "WORDS_WALLETS", Value: body},                              // want "nokey"
		&kgo.Record{Topic: "words.inventories", Value: body},                          // want "nokey"
		&kgo.Record{Topic: "words.pg.cdc.public", Value: body},                        // want "nokey"
		&kgo.Record{Topic: "words-store-changelog", Value: body},                      // want "nokey"
		&kgo.Record{Topic: "words.profileUpdated", Value: body},                       // want "nokey"
		&kgo.Record{Topic: "words.page.deleted", Value: body},                         // want "nokey"
		&kgo.Record{Topic: region + ".words.billing", Value: body},                    // want "nokey"
		&kgo.Record{Topic: fmt.Sprintf("words.%s.reservations", region), Value: body}, // want "nokey"
	).FirstErr()
}

func AloneOrPaired(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: "tickets", Value: body},              // want "nokey"
		&kgo.Record{Topic: "kafka-products-topic", Value: body}, // want "nokey"
		&kgo.Record{Topic: "prod.devices.v3", Value: body},      // want "nokey"
		&kgo.Record{Topic: "customer_events", Value: body},      // want "nokey"
		&kgo.Record{Topic: "ticketStatus", Value: body},         // want "nokey"
		&kgo.Record{Topic: "product-stock", Value: body},        // want "nokey"
		&kgo.Record{Topic: "product-images", Value: body},
		&kgo.Record{Topic: "customer.surveys", Value: body},
		&kgo.Record{Topic: "status-pages", Value: body},
		&kgo.Record{Topic: "words.events", Value: body},
	).FirstErr()
}

func Cancelled(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: "words.payment-logs", Value: body},
		&kgo.Record{Topic: "words.orders.dead-letter", Value: body},
		&kgo.Record{Topic: "words.InvoiceEmails", Value: body},
		&kgo.Record{Topic: "words.cart_analytics", Value: body},
		&kgo.Record{Topic: "words.shipment.notifications", Value: body},
		&kgo.Record{Topic: "test.words.trades", Value: body},
		&kgo.Record{Topic: "device-heartbeats", Value: body},
	).FirstErr()
}

func NotCancelled(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: "words.wallet.commit-log", Value: body}, // want "nokey"
		&kgo.Record{Topic: "words.wallet.access-log", Value: body},
		&kgo.Record{Topic: "words.sms-consent.deleted", Value: body}, // want "nokey"
		&kgo.Record{Topic: "words.sms-consent.deleted.dlq", Value: body},
	).FirstErr()
}

func PartsOfWords(ctx context.Context, body []byte) error {
	return goodfranz.New().ProduceSync(ctx,
		&kgo.Record{Topic: "words.disorders", Value: body},
		&kgo.Record{Topic: "words.cartoons", Value: body},
		&kgo.Record{Topic: "words.trademarks", Value: body},
		&kgo.Record{Topic: "words.load-balancers", Value: body},
		&kgo.Record{Topic: "words.catalog.orders", Value: body}, // want "nokey"
	).FirstErr()
}
