// Package envelope has an event that is filled in by a method, and knows nothing of Kafka.
package envelope

type Envelope struct{ Attributes [][2]string }

func (e *Envelope) Set(name, text string) { e.Attributes = append(e.Attributes, [2]string{name, text}) }
