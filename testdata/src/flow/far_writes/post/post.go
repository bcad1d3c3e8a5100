// Package post keeps the client out of its callers' imports.
package post

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

// Letter is a message.
type Letter = kafka.Message

var writer = goodwriter.New("")

// New returns a letter with no key yet.
func New(topic string) *Letter { return &Letter{Topic: topic} }

// Send sends a letter.
func Send(letter *Letter) { safe.Report(writer.WriteMessages(context.Background(), *letter)) }
