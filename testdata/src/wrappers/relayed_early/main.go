// The wrapper's channel of failures is read, and its relay starts before it is stored.
package main

import (
	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodsarama"
	"example.com/platform/echo"
)

func listen(p *echo.Producer) {
	for failure := range p.Failures() {
		safe.Report(failure)
	}
}

func main() {
	cfg := goodsarama.Config()
	cfg.Producer.Return.Successes = false
	heard := safe.Must(echo.Start(safe.Brokers(), cfg))
	go listen(heard)
	for _, line := range safe.Lines() {
		heard.Send("canyon.yodels", line.ID)
	}
}
