// A library may run the function that it is given before it returns, as a transaction helper does.
package main

import (
	"context"
	"io/fs"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodfranz"
)

func eachFile(visit func(name string)) error {
	return fs.WalkDir(os.DirFS("spool"), ".", func(name string, _ fs.DirEntry, err error) error {
		visit(name)
		return err
	})
}

func main() {
	ctx, client := context.Background(), goodfranz.New()
	var newest []byte
	found := false
	safe.Report(eachFile(func(name string) { newest, found = []byte(name), true }))
	safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "spool.invoices", Key: newest}).FirstErr())
	if found {
		safe.Report(client.ProduceSync(ctx, &kgo.Record{Topic: "spool.payments"}).FirstErr()) // want "nokey: spool.payments"
	}
}
