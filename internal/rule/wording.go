package rule

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/evidence"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/source"
)

// OnceDrained follows advice that changes a topic's hash.
const OnceDrained = " once the topic is drained or replaced, since that moves keys"

// Advice says how to apply a remedy with the client of a producer.
func Advice(producer *model.Producer, remedy model.Remedy) string {
	c := registry.Named(producer.Client)
	if c.Caveat == nil {
		return c.Advice(remedy, producer.Version)
	}
	return c.Advice(remedy, producer.Version) + c.Caveat(remedy, producer)
}

// AdviceFor is Advice where there may be no producer, and the version makes no difference.
func AdviceFor(client string, remedy model.Remedy) string {
	return registry.Named(client).Advice(remedy, "")
}

// Topic names a topic within a sentence.
func Topic(t model.Topic) string { return cmp.Or(label(t), "a topic chosen at run time") }

// label returns a topic's name, or else the most telling name that carries it, or "".
func label(t model.Topic) string {
	if t.Name != "" {
		return strconv.Quote(t.Name)
	}
	i := slices.IndexFunc(t.Carriers, func(name string) bool {
		meaning, _ := policy.Words(name)
		return meaning != policy.Neutral
	})
	if i < 0 {
		i = slices.IndexFunc(t.Carriers, func(name string) bool {
			name = strings.ToLower(name)
			return name != "topic" && name != "topicname" && strings.Contains(name, "topic")
		})
	}
	if i < 0 {
		return ""
	}
	return "the topic in " + t.Carriers[i]
}

// Entity returns what a topic's events are about, if its name says so, and otherwise "entity".
func Entity(t model.Topic) string {
	_, word := policy.Words(cmp.Or(t.Name, label(t)))
	if slices.Contains([]string{
		"account", "booking", "cart", "customer", "device", "invoice", "order", "payment", "product",
		"refund", "reservation", "shipment", "ticket", "trade", "transaction", "transfer", "user", "wallet",
	}, word) {
		return word
	}
	return "entity"
}

// Subject names a producer by what it writes, starting with a witness that may be nil: `producer for "orders"`.
func (p *Pass) Subject(producer *model.Producer, witness *model.Send) string {
	if witness == nil || label(witness.Topic) == "" {
		return "producer"
	}
	if slices.ContainsFunc(p.SendsOf(producer), func(s *model.Send) bool { return label(s.Topic) != "" && s.Topic.ID != witness.Topic.ID }) {
		return "producer for " + label(witness.Topic) + ", among others,"
	}
	return "producer for " + label(witness.Topic)
}

// Note returns a related place.
func Note(at source.Position, format string, args ...any) finding.Related {
	return finding.Related{At: at, Message: fmt.Sprintf(format, args...)}
}

// MadeHere returns the related place that shows a producer.
func MadeHere(producer *model.Producer) finding.Related {
	return Note(producer.At, "the producer is made here")
}

// SentHere returns the related places that show a witness, which may be nil.
func SentHere(s *model.Send) []finding.Related {
	if s == nil {
		return nil
	}
	return []finding.Related{Note(cmp.Or(s.Key.Supplier, s.Topic.Supplier, s.Entry), "sends to %s", Topic(s.Topic))}
}

// Evidence returns the related place that shows a topic to be order-sensitive, if there is one.
func Evidence(needs evidence.Needs) []finding.Related {
	if !needs.Ordered() {
		return nil
	}
	return []finding.Related{Note(needs.At, "the topic is order-sensitive %s", needs.Why)}
}

// HashName returns the name by which people know a hash.
func HashName(s model.Scheme) string {
	switch s {
	case model.FNV1a:
		return "FNV-1a"
	case model.FNV1aReference:
		return "FNV-1a with the sign bit masked"
	case model.CRC32:
		return "CRC32"
	}
	return string(s)
}

// Crash words a panic in the analysis of a package.
func Crash(pkg string, cause any) string {
	return fmt.Sprintf("internal error while checking %s: %v; please report it at https://github.com/kafkalint/kafkalint/issues", pkg, cause)
}
