// Package kafka is an in-memory queue that borrows a client's names.
package kafka

import "context"

type Message struct{ Key, Value []byte }

type Writer struct {
	Topic string
	Queue []Message
}

func (w *Writer) WriteMessages(_ context.Context, msgs ...Message) error {
	w.Queue = append(w.Queue, msgs...)
	return nil
}
