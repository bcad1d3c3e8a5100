// A library's loop that both reads the results and blocks on Input loses nothing. The user's own is in asyncerr/sarama_one_loop.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/platform/treadmill"
)

func main() {
	quiet := goodsarama.Config()
	quiet.Producer.Return.Successes = false
	failures := safe.Must(treadmill.New(safe.Brokers(), quiet))
	both := safe.Must(treadmill.New(safe.Brokers(), goodsarama.Config()))
	for _, line := range safe.Lines() {
		failures.Send("gristmill.orders", line.ID)
		both.Send("gristmill.refunds", line.ID)
	}
}
