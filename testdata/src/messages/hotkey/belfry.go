// Package belfry keys chimes by a constant, or by the bell.
package belfry

import (
	"context"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/src/safe"
	"example.com/fixtures/src/safe/goodwriter"
)

func Constant(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("belfry.chimes")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte("tower"), Value: line.Body}) // want "hotkey: \\Qevery message from here to \"belfry.chimes\" has the key \"tower\", so one partition takes them all; key by the entity's ID, or send no key if order does not matter\\E$"
}

func ByBell(ctx context.Context, line safe.Line) error {
	w := goodwriter.New("belfry.peals")
	return w.WriteMessages(ctx, kafka.Message{Key: []byte(line.ID), Value: line.Body})
}
