// Package mill has workers that share a queue, and workers that do not.
package mill

import (
	"hash/crc32"
	"runtime"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type Sack struct{ Farm string }

var producer = goodsarama.New()

func grind(topic string, queue <-chan Sack) {
	for sack := range queue {
		safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(sack.Farm)}))
	}
}

func Shared(sacks <-chan Sack) {
	for i := 0; i < 4; i++ {
		go grind("gristmill.wheat", sacks) // want "sendrace: workers that share one queue"
	}
}

func PerProcessor(sacks <-chan Sack) {
	queue := make(chan Sack)
	for range runtime.NumCPU() {
		go grind("gristmill.rye", queue) // want "sendrace"
	}
	for sack := range sacks {
		queue <- sack
	}
}

func Single(sacks <-chan Sack) {
	const workers = 1
	for range workers {
		go grind("gristmill.oats", sacks)
	}
}

func AsTold(sacks <-chan Sack, workers int) {
	for range workers {
		go grind("gristmill.barley", sacks)
	}
}

func Sharded(sacks <-chan Sack) {
	var queues []chan Sack
	for range 4 {
		queues = append(queues, make(chan Sack))
	}
	for i := range 4 {
		go grind("gristmill.spelt", queues[i])
	}
	for sack := range sacks {
		queues[crc32.ChecksumIEEE([]byte(sack.Farm))%4] <- sack
	}
}

func Census(farms []string) {
	queue := make(chan Sack)
	for range 4 {
		go grind("gristmill.farms", queue)
	}
	for _, farm := range farms {
		queue <- Sack{farm}
	}
}

// A worker is started for each farm when its first sack comes.
func PerFarm(sacks <-chan Sack) {
	queues := map[string]chan Sack{}
	for sack := range sacks {
		if queues[sack.Farm] == nil {
			queues[sack.Farm] = make(chan Sack)
			go grind("gristmill.maize", queues[sack.Farm])
		}
		queues[sack.Farm] <- sack
	}
}
