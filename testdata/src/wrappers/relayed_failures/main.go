// The wrapper's channel of failures is read in a helper that leads to no send.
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
	heard := safe.Must(echo.New(safe.Brokers(), cfg))
	go listen(heard)
	for _, line := range safe.Lines() {
		heard.Send("canyon.calls", line.ID)
	}
}
