// Package hayloft takes its items from decoders.
package hayloft

import (
	"encoding/csv"
	"encoding/json"
	"io"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type Bale struct{ Farm string }

var producer = goodsarama.New()

func send(topic string, b Bale) {
	safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(b.Farm)}))
}

func FromJSON(r io.Reader) {
	in := json.NewDecoder(r)
	for {
		var b Bale
		if in.Decode(&b) != nil {
			return
		}
		go send("hayloft.bales", b) // want "sendrace: hayloft.bales"
	}
}

func FromCSV(r io.Reader) {
	in := csv.NewReader(r)
	for {
		row, err := in.Read()
		if err != nil {
			return
		}
		go send("hayloft.sheaves", Bale{Farm: row[0]}) // want "sendrace: hayloft.sheaves"
	}
}

// OneFromEach has a decoder for each item of a list, which is no sequence.
func OneFromEach(files []io.Reader) {
	for _, file := range files {
		var b Bale
		safe.Report(json.NewDecoder(file).Decode(&b))
		go send("hayloft.stacks", b)
	}
}
