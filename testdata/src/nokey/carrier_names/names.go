// Package names knows its topics only by what carries them.
package names

import (
	"context"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe/goodfranz"
)

type Config struct {
	PaymentsTopic     string
	ThumbnailsTopic   string
	OrderMetricsTopic string
}

type Service struct {
	cfg    Config
	client *kgo.Client
}

func New(cfg Config) *Service { return &Service{cfg: cfg, client: goodfranz.New()} }

func (s *Service) Fields(ctx context.Context, body []byte) error {
	return s.client.ProduceSync(ctx,
		&kgo.Record{Topic: s.cfg.PaymentsTopic, Value: body}, // want "nokey: PaymentsTopic"
		&kgo.Record{Topic: s.cfg.ThumbnailsTopic, Value: body},
		&kgo.Record{Topic: s.cfg.OrderMetricsTopic, Value: body},
	).FirstErr()
}

func (s *Service) Environment(ctx context.Context, body []byte) error {
	return s.client.ProduceSync(ctx,
		&kgo.Record{Topic: os.Getenv("KAFKA_LEDGER_TOPIC"), Value: body}, // want "nokey: KAFKA_LEDGER_TOPIC"
		&kgo.Record{Topic: os.Getenv("KAFKA_SITEMAP_TOPIC"), Value: body},
	).FirstErr()
}

// A known value outranks the name of its constant.
const ordersTopic = "names.scratch"

func (s *Service) Constant(ctx context.Context, body []byte) error {
	return s.client.ProduceSync(ctx, &kgo.Record{Topic: ordersTopic, Value: body}).FirstErr()
}
