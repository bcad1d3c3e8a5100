// A mailer's Send is no call of the publisher's, although one interface has both.
package main

import (
	"context"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

type sender interface {
	Send(to string, key []byte) error
}

type publisher struct{ client *kgo.Client }

func (p *publisher) Send(topic string, key []byte) error {
	return p.client.ProduceSync(context.Background(), &kgo.Record{Topic: topic, Key: key}).FirstErr()
}

type mailer struct{}

func (mailer) Send(address string, attachment []byte) error {
	_, err := fmt.Println(address, attachment)
	return err
}

type office struct{ events, mail sender }

func (o office) close() {
	safe.Report(o.mail.Send("invoices@almshouse.example", nil))
	safe.Report(o.events.Send("almshouse.invoices", nil)) // want "nokey: almshouse.invoices"
}

func main() {
	office{events: &publisher{goodfranz.New()}, mail: mailer{}}.close()
}
