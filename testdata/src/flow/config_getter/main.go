// A struct that is overwritten through a getter no longer has the constant that it began with.
package main

import (
	"context"
	"encoding/json"
	"log"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

var client = goodfranz.New()

func send(topic, key string) {
	safe.Report(client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: []byte(key)}).FirstErr())
}

type pumpConfig struct{ Site string }

type pump struct{ cfg pumpConfig }

func (p *pump) config() *pumpConfig { return &p.cfg }
func (p *pump) report()             { send("well.pumps", p.cfg.Site) }

type valveConfig struct{ Site string }

type valve struct{ cfg valveConfig }

func (v *valve) config() *valveConfig { return &v.cfg }
func (v *valve) report()              { send("well.valves", v.cfg.Site) }

type gaugeConfig struct{ Site string }

type gauge struct{ cfg gaugeConfig }

func (g *gauge) config() *gaugeConfig { return &g.cfg }
func (g *gauge) report()              { send("well.gauges", g.cfg.Site) } // want "hotkey: north"

func reload(p *pump, v *valve, g *gauge, line safe.Line) {
	safe.Report(json.Unmarshal(line.Body, p.config()))
	*v.config() = valveConfig{Site: line.ID}
	log.Print(g.config().Site)
}

func main() {
	p, v, g := &pump{pumpConfig{"north"}}, &valve{valveConfig{"north"}}, &gauge{gaugeConfig{"north"}}
	for _, line := range safe.Lines() {
		reload(p, v, g, line)
		p.report()
		v.report()
		g.report()
	}
}
