// Package hooked wraps Sarama, and lets a hook edit the whole configuration.
package hooked

import "github.com/IBM/sarama"

type Settings struct {
	Brokers []string
	Tune    func(*sarama.Config)
}

type Sender struct{ producer sarama.SyncProducer }

func New(settings Settings) (*Sender, error) {
	cfg := sarama.NewConfig()
	cfg.Producer.Return.Successes = true
	if settings.Tune != nil {
		settings.Tune(cfg)
	}
	producer, err := sarama.NewSyncProducer(settings.Brokers, cfg) // want "idempotence"
	if err != nil {
		return nil, err
	}
	return &Sender{producer}, nil
}

func (s *Sender) Send(topic, key string) error {
	_, _, err := s.producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)})
	return err
}
