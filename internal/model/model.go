// Package model describes what a program does with Kafka, in terms that belong
// to no client. Package flow builds it; rules and the inventory only read it.
//
// A model is free of configuration and holds no maps or shared pointers, so it
// can be stored in analysis facts and in the cache.
package model

import (
	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Program is the model of one package together with all that it imports.
type Program struct {
	Package    string // import path
	Command    bool   // it has a main function, so all its callers are known
	Tests      bool   // test files were followed too
	Producers  []*Producer
	Sends      []*Send
	Admin      []*TopicChange
	Directives []directive.Directive
	Gaps       []Gap
}

// ProducerOf returns the producer of s, or nil if it was not resolved.
func (p *Program) ProducerOf(s *Send) *Producer {
	if s.Producer < 0 {
		return nil
	}
	return p.Producers[s.Producer]
}

// Merge returns one model with the producers of all the programs, and their sends to topics that are known by name.
func Merge(programs []*Program) *Program {
	all := &Program{Package: "the programs together"}
	seen := map[source.Position]bool{}
	for _, p := range programs {
		for _, s := range p.Sends {
			if s.Producer >= 0 && s.Topic.Named() && s.Guess.Group == 0 && !s.Speculative() {
				moved := *s
				moved.Producer += len(all.Producers)
				all.Sends = append(all.Sends, &moved)
			}
		}
		all.Producers, all.Admin = append(all.Producers, p.Producers...), append(all.Admin, p.Admin...)
		for _, d := range p.Directives {
			if !seen[d.At] {
				seen[d.At], all.Directives = true, append(all.Directives, d)
			}
		}
	}
	return all
}

// TopicChange is an administrative call that creates or changes a topic.
type TopicChange struct {
	At              source.Position
	Topic           Topic
	Grows           bool // adds partitions
	Compacted       bool
	SinglePartition bool // creates it with a constant single partition
	Open            bool // see Producer.Open
}

// Gap is a place where the analysis stopped short, so that silence there proves nothing.
type Gap struct {
	At     source.Position
	Reason string
}
