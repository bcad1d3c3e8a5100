package policy

import (
	"slices"
	"strings"
	"unicode"
)

// Meaning is what a name suggests about a topic.
type Meaning uint8

// The meanings of a name.
const (
	Neutral        Meaning = iota
	OrderSensitive         // its messages are the history of entities
	Lossy                  // a message lost, repeated or late does little harm
)

// Words returns what the words of a topic's name suggest, or those of the
// identifier or environment variable that carries it. It also returns the
// listed word that decided, in the singular and in lower case.
func Words(name string) (meaning Meaning, word string) {
	words := slices.DeleteFunc(split(name), func(w string) bool { return roleOf(w) == filler })
	for i, w := range words {
		if cancels(words, i) {
			return Lossy, w
		}
	}
	for _, w := range words {
		if roleOf(w) == ordered {
			return OrderSensitive, w
		}
	}
	supports := func(i int) bool {
		return 0 <= i && i < len(words) && (roleOf(words[i]) == entity || roleOf(words[i]) == companion)
	}
	for i, w := range words {
		if roleOf(w) == entity && (len(words) == 1 || supports(i-1) || supports(i+1)) {
			return OrderSensitive, w
		}
	}
	return Neutral, ""
}

// cancels reports whether the i'th word makes a topic lossy. The exceptions keep one word from hiding a ledger.
func cancels(words []string, i int) bool {
	switch w := words[i]; {
	case roleOf(w) != cancelling:
		return false
	case w == "dlq" || w == "dead-letter" || w == "test":
		return true
	case w == "log" && i > 0 && slices.Contains([]string{"transaction", "change", "commit", "event"}, words[i-1]):
		return false
	}
	return !slices.ContainsFunc(words, func(w string) bool {
		return slices.Contains([]string{"updated", "changed", "deleted", "cdc", "changelog", "outbox"}, w)
	})
}

// NamesRelay reports whether a function, type or package is named for an outbox, a saga or CDC.
func NamesRelay(name string) bool {
	return slices.ContainsFunc(split(name), func(w string) bool {
		// Package names run their words together, and no other word contains "outbox".
		return w == "saga" || w == "cdc" || strings.Contains(w, "outbox")
	})
}

// role is the part that a word plays in a name.
type role uint8

const (
	unlisted   role = iota
	ordered         // makes the topic order-sensitive
	entity          // does so when alone, or beside a companion or another entity
	companion       // says that the entity beside it changes
	cancelling      // makes the topic lossy, with few exceptions
	filler          // is not counted as a neighbour
)

func roleOf(word string) role {
	switch word {
	case "order", "payment", "refund", "transaction", "transfer", "ledger", "account", "balance",
		"wallet", "billing", "invoice", "inventory", "trade", "shipment", "booking", "reservation",
		"cart", "cdc", "changelog", "outbox", "saga", "updated", "changed", "deleted":
		return ordered
	case "user", "customer", "device", "product", "stock", "ticket", "state", "status":
		return entity
	case "event", "update", "change":
		return companion
	case "log", "metric", "trace", "telemetry", "analytics", "click", "heartbeat", "notification",
		"email", "sms", "dlq", "dead-letter", "test":
		return cancelling
	case "kafka", "topic", "name", "cfg",
		"prod", "production", "preprod", "staging", "stage", "stg", "dev", "development", "qa", "uat", "sandbox", "local":
		return filler
	}
	if number := strings.TrimPrefix(word, "v"); number != "" && strings.Trim(number, "0123456789") == "" {
		return filler
	}
	return unlisted
}

// split returns the words of a name in lower case, each listed one as the list spells it.
func split(name string) []string {
	var words []string
	for run := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		for _, word := range splitRun(run) {
			if last := len(words) - 1; last >= 0 && words[last] == "dead" && (word == "letter" || word == "letters") {
				words[last] = "dead-letter"
			} else {
				words = append(words, word)
			}
		}
	}
	return words
}

// splitRun splits letters and digits at changes of case, but keeps a listed
// word whole however it is capitalised: ChangeLog is not a log.
func splitRun(run string) []string {
	if word, ok := listed(run); ok {
		return []string{word}
	}
	var words []string
	for parts := splitCase(run); len(parts) > 0; parts = parts[1:] {
		word, _ := listed(parts[0])
		if len(parts) > 1 {
			if joined, ok := listed(parts[0] + parts[1]); ok {
				word, parts = joined, parts[1:]
			}
		}
		words = append(words, word)
	}
	return words
}

// splitCase splits before a capital that follows no capital (ordersTopic) or that begins a word (CDCTopic).
func splitCase(run string) []string {
	var parts []string
	runes, start := []rune(run), 0
	for i := 1; i < len(runes); i++ {
		beginsWord := i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if unicode.IsUpper(runes[i]) && (!unicode.IsUpper(runes[i-1]) || beginsWord) {
			parts, start = append(parts, string(runes[start:i])), i
		}
	}
	return append(parts, string(runes[start:]))
}

// listed returns the listed word that text is a form of, or else text in lower case.
func listed(text string) (word string, ok bool) {
	word = strings.ToLower(text)
	switch word {
	case "deadletter", "deadletters":
		return "dead-letter", true
	case "analytic":
		return "analytics", true
	}
	for _, form := range [...]struct{ plural, singular string }{{"", ""}, {"s", ""}, {"ses", "s"}, {"xes", "x"}, {"ies", "y"}} {
		if stem, ok := strings.CutSuffix(word, form.plural); ok && roleOf(stem+form.singular) != unlisted {
			return stem + form.singular, true
		}
	}
	return word, false
}
