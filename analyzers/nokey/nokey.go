// Package nokey reports messages without a usable key on topics whose order matters.
package nokey

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "nokey", Page: page, Check: check, Excused: rule.Unordered}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

func check(pass *rule.Pass) {
	// A place that gives a topic a key on some paths does not lack one on every path.
	type place struct {
		at    source.Position
		topic string
	}
	placeOf := func(s *model.Send) place {
		if s.Wrapper != nil {
			return place{cmp.Or(s.Key.Supplier, s.Entry), s.Topic.ID}
		}
		return place{cmp.Or(s.Key.Supplier, s.Topic.Supplier, s.Message), s.Topic.ID}
	}
	keyed, canBeKeyed := map[place]bool{}, map[source.Position]bool{}
	for _, s := range pass.Sends {
		if !s.Key.IsAbsent() {
			keyed[placeOf(s)], canBeKeyed[s.Message] = true, true
		}
	}
	for _, s := range pass.Sends {
		if !keyed[placeOf(s)] && pass.Holds(s, func(s *model.Send) bool { return atFault(pass, s) }) {
			caller := s.Key.Supplier
			if canBeKeyed[s.Message] { // other callers give the wrapper a key, perhaps by an option
				caller = cmp.Or(caller, s.Topic.Supplier)
			}
			report(pass, s, caller)
		}
	}
}

func atFault(pass *rule.Pass, s *model.Send) bool {
	needs := pass.Topics.OfKeyless(s)
	switch {
	case !s.Key.IsAbsent():
		return false
	case needs.Compacted && s.Key.Kind == model.KeyMissing:
		return true
	case needs.SinglePartition || placedWithoutKey(pass.ProducerOf(s), s):
		return false
	}
	return needs.Ordered() || pass.Strict && needs.Order != policy.Unordered
}

// placedWithoutKey reports whether the program may choose the partition itself.
func placedWithoutKey(producer *model.Producer, s *model.Send) bool {
	if s.Partition.Binding || s.Partition.Use == model.PartitionChosen {
		return true
	}
	return producer != nil && slices.ContainsFunc(producer.Partitioner, func(c model.Choice[model.Partitioner]) bool {
		p := c.Value
		return !c.OptIn && (p.Scheme == model.Manual || p.Custom != nil && !p.Custom.ReadsKey && !p.Scheme.Spreads())
	})
}

// report places the finding at the caller that gives no key, if it is a caller's to give.
func report(pass *rule.Pass, s *model.Send, caller source.Position) {
	needs := pass.Topics.OfKeyless(s)
	fault := rule.Fault{At: caller, Send: s}
	entity := rule.Entity(s.Topic)
	advice := "pass the " + entity + "'s ID as the key"
	if s.Wrapper != nil {
		if advice = behindWrapper(pass, &fault, "the "+entity+"'s ID"); advice == "" {
			return
		}
	} else if !fault.At.IsValid() {
		// A wrapper that never sets a key is one fault, however many call it.
		fault.At, fault.Cause = cmp.Or(s.Topic.Supplier, s.Message), s.Message.String()
		if s.Key.Kind == model.KeyFresh { // the wrapper makes the key up, whatever its callers do
			fault.At = s.Message
		}
		advice = "set Key to the " + entity + "'s ID"
		if fault.At != s.Message {
			advice = "set Key at " + s.Message.Short() + " to the " + entity + "'s ID"
		}
	}
	var helper source.Position
	if s.Key.Returned.Editable() {
		// One helper that makes the keys is one fault. It may make other IDs too, so the finding stays at the first message.
		helper, fault.Cause = s.Key.Returned, s.Key.Returned.String()
	}
	lack := "has no key"
	if s.Key.Kind == model.KeyFresh {
		lack = "is keyed by " + s.Key.Text + ", which differs each time"
	}
	switch {
	case needs.Compacted && s.Key.Kind == model.KeyMissing:
		fault.Error = true
		fault.Message = fmt.Sprintf("message for %s has no key, so the broker rejects it (the program makes the topic compacted); %s", rule.Topic(s.Topic), advice)
	case needs.Dropped != "":
		if s.Wrapper != nil && fault.Cause == "" { // the callers have done their part, so the fault is where the dependency is used
			fault.At, fault.Cause = s.Entry, s.Message.String()+s.Entry.File
		}
		fault.Message = fmt.Sprintf("message for %s %s, so the key offered in %s is dropped and messages that share it can be read out of order; %s", rule.Topic(s.Topic), lack, needs.Dropped, useOffered(s, advice))
	case needs.Ordered():
		fault.Message = fmt.Sprintf("message for %s %s, so events of one %s can be read out of order (the topic is order-sensitive %s); %s", rule.Topic(s.Topic), lack, entity, needs.Why, advice)
	default:
		fault.Message = fmt.Sprintf("message for %s %s, so related events can be read out of order; %s, or declare the topic //kafkalint:unordered", rule.Topic(s.Topic), lack, advice)
	}
	fault.Related = slices.Concat([]finding.Related{rule.Note(s.Message, "the message is made here"), rule.Note(helper, "the key comes from here")}, rule.Evidence(needs), []finding.Related{rule.Note(s.At, "it is sent here")})
	pass.Report(fault)
}

// behindWrapper sets the place and cause of a fault in a message that another module makes. It returns
// the advice, or "" if the user cannot give a key and the topic is not known to need one.
func behindWrapper(pass *rule.Pass, fault *rule.Fault, key string) (advice string) {
	s, producer := fault.Send, pass.ProducerOf(fault.Send)
	given := fault.At.IsValid()
	fault.At = cmp.Or(fault.At, s.Topic.Supplier, s.Entry)
	perProducer := s.Message.String() + fault.At.File
	if places := pass.ProducerPlaces(s); len(places) > 0 {
		perProducer = s.Message.String() + places[0].String()
	}
	lever, keyable := s.Wrapper.Lever(model.Keying)
	f := framework.Of(s.Wrapper.Package)
	switch {
	case !keyable && !pass.Topics.OfKeyless(s).Ordered():
		return ""
	case !keyable:
		if fault.Cause = perProducer; producer != nil && producer.Wrapper != nil {
			fault.At = producer.Place()
		}
		return rule.NoSetting(s.Wrapper)
	case f != nil && f.Key != "":
		if f.KeyedOnce {
			if fault.Cause = perProducer; s.Wrapper.Chosen.IsValid() {
				fault.Cause = s.Wrapper.Chosen.String()
			}
		}
		return fmt.Sprintf(f.Key, key)
	case given || lever.Name == "":
		return "pass " + key + " as the key"
	}
	return fmt.Sprintf("give it %s as its key, which %s takes in %s", key, framework.Name(s.Wrapper.Package), lever.Name)
}

// useOffered is the advice for a dropped key. How to give it to a dependency's message is as for any other key.
func useOffered(s *model.Send, usual string) string {
	if s.Wrapper != nil {
		return usual
	}
	return "set Key at " + s.Message.Short() + " to it"
}
