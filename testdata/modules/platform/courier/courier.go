// Package courier wraps Sarama, with an option for the partitioner and a field for idempotence.
package courier

import "github.com/IBM/sarama"

type Settings struct {
	Brokers     []string
	ExactlyOnce bool
}

type Option func(*options)

type options struct{ partitioner sarama.PartitionerConstructor }

func WithPartitioner(p sarama.PartitionerConstructor) Option {
	return func(o *options) { o.partitioner = p }
}

type Courier struct{ producer sarama.SyncProducer }

func New(settings Settings, opts ...Option) (*Courier, error) {
	o := options{partitioner: sarama.NewRandomPartitioner} // want "roundrobin"
	for _, opt := range opts {
		opt(&o)
	}
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	cfg.Producer.RequiredAcks = sarama.WaitForAll
	cfg.Producer.Partitioner = o.partitioner
	if settings.ExactlyOnce {
		cfg.Producer.Idempotent = true
		cfg.Net.MaxOpenRequests = 1
	}
	producer, err := sarama.NewSyncProducer(settings.Brokers, cfg)
	if err != nil {
		return nil, err
	}
	return &Courier{producer}, nil
}

func (c *Courier) Deliver(topic, key string) error {
	_, _, err := c.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}
