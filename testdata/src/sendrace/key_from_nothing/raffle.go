// Package raffle keys some messages by a value that owes nothing to the item, so that no two items share it.
package raffle

import (
	"os/exec"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type Entry struct{ Player string }

var producer = goodsarama.New()

func send(topic, key string) {
	safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(key)}))
}

func draw() string {
	serial, _ := exec.Command("uuidgen").Output()
	return string(serial)
}

func playerOf(e Entry) string { return e.Player }

func Drawn(entries <-chan Entry) {
	for range entries {
		go send("raffle.stubs", draw())
	}
}

func ByPlayer(entries <-chan Entry) {
	for e := range entries {
		go send("raffle.prizes", playerOf(e)) // want "sendrace"
	}
}
