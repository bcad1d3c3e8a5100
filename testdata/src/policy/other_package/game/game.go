package game

import (
	"errors"

	"example.com/fixtures/src/policy/other_package/topics"
)

type Publisher interface {
	Publish(topic string, key, body []byte) error
}

func Play(events Publisher, body []byte) error {
	return errors.Join(
		events.Publish(topics.Turns, nil, body), // want "nokey: ludo.turns"
		events.Publish(topics.Receipts, nil, body),
		//lint:ignore nokey there is one wallet
		events.Publish("ludo.wallets", nil, body),
	)
}
