// Package weir starts goroutines that never have one key at the same time.
package weir

import (
	"encoding/json"
	"io"
	"log"
	"sync"

	"github.com/IBM/sarama"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
)

type Barge struct{ Owner string }

var producer = goodsarama.New()

func send(topic string, b Barge) {
	safe.Report(goodsarama.Send(producer, &sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder(b.Owner)}))
}

func note(b Barge) { log.Print(b.Owner) }

func HelperDoesNotWait(barges <-chan Barge) {
	for b := range barges {
		note(b)
		go send("weir.rapids", b) // want "sendrace"
	}
}

func finish(running *sync.WaitGroup) { running.Wait() }

func HelperWaits(barges <-chan Barge) {
	for b := range barges {
		var running sync.WaitGroup
		running.Go(func() { send("weir.gates", b) })
		finish(&running)
	}
}

type locks map[string]*sync.Mutex

func (l locks) take(owner string) (release func()) {
	if l[owner] == nil {
		l[owner] = new(sync.Mutex)
	}
	l[owner].Lock()
	return l[owner].Unlock
}

func HelperLocks(barges <-chan Barge, l locks) {
	for b := range barges {
		release := l.take(b.Owner)
		go func() {
			defer release()
			send("weir.chambers", b)
		}()
	}
}

func awaitTurn(turn <-chan struct{}) { <-turn }

func GoroutineWaits(barges <-chan Barge, turn chan struct{}) {
	for b := range barges {
		mine, next := turn, make(chan struct{})
		turn = next
		go func() {
			awaitTurn(mine)
			send("weir.convoys", b)
			close(next)
		}()
	}
}

func OncePerOwner(barges <-chan Barge) {
	greeted := map[string]bool{}
	for b := range barges {
		if !greeted[b.Owner] {
			greeted[b.Owner] = true
			go send("weir.welcomes", b)
		}
	}
}

func UnlessUnderWay(barges <-chan Barge) {
	var busy sync.Map
	for b := range barges {
		if _, taken := busy.LoadOrStore(b.Owner, true); !taken {
			go func() {
				defer busy.Delete(b.Owner)
				send("weir.tows", b)
			}()
		}
	}
}

func PerConnection(connections <-chan io.Reader) {
	for c := range connections {
		go func() {
			for in := json.NewDecoder(c); in.More(); {
				var b Barge
				safe.Report(in.Decode(&b))
				send("weir.radios", b)
			}
		}()
	}
}

func PerMailbox(mailboxes <-chan chan Barge) {
	for range 4 {
		go func() {
			for mailbox := range mailboxes {
				for b := range mailbox {
					send("weir.moorings", b)
				}
			}
		}()
	}
}
