package inventory

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
)

func describeProducer(p *model.Producer, at Place) Producer {
	entry := Producer{Place: at, Client: p.Client, ClientVersion: p.Version, Transactional: p.Transactional}
	if p.Wrapper != nil {
		entry.Framework = framework.Name(p.Wrapper.Package)
	}
	entry.Partitioner, entry.Defaults.Partitioner = describeSetting(p.Partitioner, partitionerWord)
	entry.Idempotent, entry.Defaults.Idempotent = describeSetting(p.Idempotent, yesNo)
	entry.Retries, entry.Defaults.Retries = describeSetting(p.Retries, yesNo)
	entry.Acks, entry.Defaults.Acks = describeSetting(p.Acks, func(a model.Acks) string { return string(a) })
	for _, choice := range p.Partitioner {
		if choice.Known && choice.Value.Custom != nil {
			if custom := describeCustom(choice.Value); !slices.Contains(entry.Custom, custom) {
				entry.Custom = append(entry.Custom, custom)
			}
		}
	}
	if len(entry.Custom) > 1 && entry.Partitioner != runtime {
		// One word, but different partitioners.
		entry.Partitioner, entry.Defaults.Partitioner = runtime, entry.Partitioner
	}
	return entry
}

// describeSetting returns the setting's one value; or else "runtime", and its default if it has one.
func describeSetting[T any](s model.Setting[T], word func(T) string) (value, byDefault string) {
	byDefault = defaultOf(s, word)
	if byDefault != "" && !s.Possibly(func(v T) bool { return word(v) != byDefault }) {
		return byDefault, ""
	}
	return runtime, byDefault
}

// defaultOf returns the word that all choices share unless somebody opts in, or "".
func defaultOf[T any](s model.Setting[T], word func(T) string) string {
	some, ok := s.Certainly(func(T) bool { return true })
	if ok {
		_, ok = s.Certainly(func(v T) bool { return word(v) == word(some.Value) })
	}
	if !ok {
		return ""
	}
	return word(some.Value)
}

func partitionerWord(p model.Partitioner) string {
	if p.Custom != nil {
		return string(model.Other)
	}
	return string(p.Scheme)
}

func yesNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

func describeCustom(p model.Partitioner) Custom {
	custom := Custom{Name: p.Name, Verified: true}
	switch {
	case p.Custom.Unverified != "":
		return Custom{Name: p.Name, Verdict: "not verified: " + p.Custom.Unverified}
	case p.Scheme != model.Other:
		custom.Equals, custom.Verdict = p.Scheme, "equals "+string(p.Scheme)
	case p.Custom.ReadsKey:
		custom.Verdict = "equals no known hash"
	default:
		custom.Verdict = "does not read the key"
	}
	if p.Custom.Defect != "" {
		custom.Verdict += "; " + p.Custom.Defect
	}
	return custom
}

func describeSend(s *model.Send, producer *model.Producer, at Place) Send {
	send := Send{
		Place: at, Topic: s.Topic.Name,
		Key: s.Key.Kind, KeyText: s.Key.Text, Placement: unknown, Guessed: s.Guess.Group != 0,
	}
	if s.Partition.Binding {
		send.Placement = model.Manual
	} else if producer != nil {
		if word := defaultOf(producer.Partitioner, placementWord); word != "" {
			send.Placement = model.Scheme(word)
		}
	}
	return send
}

// placementWord names what a partitioner does. "custom" is kept for one that was shown to hash the key in a way of its own.
func placementWord(p model.Partitioner) string {
	if p.Scheme == model.Other && (p.Custom == nil || p.Custom.Unverified != "" || !p.Custom.ReadsKey) {
		return unknown
	}
	return string(p.Scheme)
}

func describeTopic(t model.Topic, needs evidence.Needs, service string) Topic {
	topic := Topic{
		Service: service, Name: t.Name, Partial: t.Partial, Default: t.Default,
		DuplicatesOK: needs.DuplicatesOK, Hash: needs.Hash, SinglePartition: needs.SinglePartition, Compacted: needs.Compacted,
		Findings: []Finding{},
	}
	if !t.Fixed() {
		topic.Holders = t.Holders
	}
	topic.setOrder(needs)
	return topic
}

func (t *Topic) setOrder(needs evidence.Needs) {
	t.OrderSensitive, t.Why, t.Unordered, t.Lossy = needs.Ordered(), needs.Why, needs.Order == policy.Unordered, needs.Lossy
	switch {
	case t.Unordered:
		t.Why = "declared unordered " + needs.Why
	case t.Lossy:
		t.Why = "lossy by its name"
	case !t.OrderSensitive:
		t.Why = "no evidence"
	}
}
