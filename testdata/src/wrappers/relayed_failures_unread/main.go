// Nothing reads the channel to which the wrapper passes its failures on.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/platform/echo"
)

func main() {
	cfg := goodsarama.Config()
	cfg.Producer.Return.Successes = false
	unheard := safe.Must(echo.New(safe.Brokers(), cfg)) // want "asyncerr"
	for _, line := range safe.Lines() {
		unheard.Send("canyon.cries", line.ID)
	}
}
