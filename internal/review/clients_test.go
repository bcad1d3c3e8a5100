package review_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
)

// newClientProject is a project that requires the real clients, and is checked by the real analysis.
func newClientProject(t testing.TB, base files) *project {
	t.Setenv("KAFKALINT_CACHE", t.TempDir())
	fixtures, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(fixtures, name))
		if err != nil {
			t.Fatal(err)
		}
		base[name] = strings.ReplaceAll(string(content), "=> .", "=> "+fixtures)
	}
	p := newProject(t, "github", base)
	p.allow = []string{fixtures}
	p.analyze = func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
		return check.Run(ctx, check.Options{Dir: dir, Patterns: []string{"./..."}, Fence: fence})
	}
	return p
}

const (
	keyLine        = "\t\tKey:   sarama.StringEncoder(id),\n"
	idempotentLine = "\tconfig.Producer.Idempotent = true\n"
	saramaProducer = `package shop

import "github.com/IBM/sarama"

func Publish(id string, value []byte) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Net.MaxOpenRequests = 1
` + idempotentLine + `	producer, err := sarama.NewSyncProducer(nil, config)
	if err != nil {
		return err
	}
	defer producer.Close()
	_, _, err = producer.SendMessage(&sarama.ProducerMessage{
		Topic: "orders",
` + keyLine + `		Value: sarama.ByteEncoder(value),
	})
	return err
}
`
)

func TestDeletionsWithTheRealAnalysis(t *testing.T) {
	keyless := strings.Replace(saramaProducer, keyLine, "", 1)
	p := newClientProject(t, files{"a/a.go": saramaProducer, "old/a.go": keyless})
	p.push(files{
		"a/a.go":   strings.Replace(keyless, idempotentLine, "", 1),
		"old/a.go": strings.Replace(keyless, "ByteEncoder(value)", "StringEncoder(value)", 1),
	})
	wantText(t, fmt.Sprint(p.run(2).LoadErrors), "[]")
	inline := p.wantInline("a/a.go:10", "a/a.go:15")
	wantText(t, inline[0].body, "**idempotence**")
	wantText(t, inline[1].body, "**nokey**")
	wantText(t, p.summary(), "!lines that changed")
}

func TestRekeyIsPostedAndOnlyFixedOnceCompared(t *testing.T) {
	const hashLine = "\tconfig.Producer.Partitioner = sarama.NewMurmur2Partitioner\n"
	p := newClientProject(t, files{"a.go": saramaProducer})
	p.push(files{"a.go": strings.Replace(saramaProducer, idempotentLine, idempotentLine+hashLine, 1)})
	p.run(1)
	wantText(t, p.wantInline("a.go:11")[0].body, "**rekey**", "92%", "new topic")

	analyze := p.analyze
	p.analyze = func(ctx context.Context, dir string, fence checkout.Fence) (*check.Result, error) {
		if dir != p.checkout.Dir {
			return nil, errors.New("no such module")
		}
		return analyze(ctx, dir, fence)
	}
	wantText(t, p.run(0).stderr, "moved keys may be missed")
	wantText(t, p.wantInline("a.go:11")[0].body, "!Fixed")

	p.analyze = analyze
	p.push(files{"a.go": saramaProducer})
	p.run(0)
	wantText(t, p.wantInline("a.go:11")[0].body, "**Fixed.**")
}
