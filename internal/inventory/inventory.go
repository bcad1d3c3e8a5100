// Package inventory lists what programs do with Kafka: their producers, their
// topics, and what could not be worked out. Inventories of many repositories
// can be merged, to find the topics that services disagree about.
package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
)

// Version is that of the JSON format. Adding a field does not change it.
const Version = 1

// Inventory is the JSON document, which is a contract: fields may be added, but not changed or removed.
type Inventory struct {
	Version    int          `json:"version"`
	Producers  []Producer   `json:"producers"`
	Topics     []Topic      `json:"topics"`
	Unresolved []Unresolved `json:"unresolved"`
	// Findings holds those that concern no listed topic.
	Findings  []Finding  `json:"other_findings,omitempty"`
	Conflicts []Conflict `json:"conflicts,omitzero"` // not nil after Merge
	Errors    []string   `json:"errors,omitempty"`   // why some packages are missing

	merged   bool // made by Merge
	selected bool // narrowed to some topics
}

// Place is a line of one service.
type Place struct {
	Service string `json:"service"` // the module's path
	File    string `json:"file"`
	Line    int    `json:"line"`
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// Values of a setting that are not the model's own.
const (
	runtime = "runtime" // it can take more than one value
	unknown = "unknown"
)

// Settings are the four choices that decide a producer's guarantees.
type Settings struct {
	Partitioner string `json:"partitioner,omitempty"`
	Idempotent  string `json:"idempotent,omitempty"`
	Retries     string `json:"retries,omitempty"`
	Acks        string `json:"acks,omitempty"`
}

// Producer is one place of construction with one combination of settings.
type Producer struct {
	Place
	Client        string `json:"client"`
	ClientVersion string `json:"client_version,omitempty"`
	Framework     string `json:"framework,omitempty"` // or the import path of any other wrapper in another module
	Settings
	Defaults      Settings `json:"defaults,omitzero"` // of the settings chosen at run time
	Transactional bool     `json:"transactional,omitempty"`
	Custom        []Custom `json:"custom,omitempty"`
	Sends         []Send   `json:"sends"`
}

// Custom is the verdict on a user-written partitioner.
type Custom struct {
	Name     string       `json:"name"`
	Verified bool         `json:"verified"`
	Equals   model.Scheme `json:"equals,omitempty"`
	Verdict  string       `json:"verdict"`
}

// Send is one way in which messages reach a topic.
type Send struct {
	Place
	Topic   string        `json:"topic"` // empty if unknown
	Carrier string        `json:"carrier,omitempty"`
	Key     model.KeyKind `json:"key"`
	KeyText string        `json:"key_text,omitempty"`
	// Placement is the scheme that places these messages by default, or "unknown".
	Placement model.Scheme `json:"placement"`
	Guessed   bool         `json:"guessed,omitempty"` // one of several readings of the call
	// KeyedElsewhere marks a keyless send to a topic that only another command of the service keys, which no rule can see.
	KeyedElsewhere bool `json:"keyed_elsewhere,omitempty"`
}

// Topic is a topic as one service sees it.
type Topic struct {
	Service string `json:"service"`
	Name    string `json:"name"`              // empty if unknown
	Carrier string `json:"carrier,omitempty"` // the field or variable that holds an unknown name
	Partial bool   `json:"partial,omitempty"` // the asterisks in Name are only known at run time
	Default bool   `json:"default,omitempty"` // Name can be overridden at run time
	// Holders are the names under which a configuration can say which topic this is.
	Holders []string `json:"holders,omitempty"`

	OrderSensitive  bool         `json:"order_sensitive"`
	Why             string       `json:"why"`
	Unordered       bool         `json:"declared_unordered,omitempty"`
	Lossy           bool         `json:"lossy,omitempty"`
	DuplicatesOK    bool         `json:"duplicates_ok,omitempty"`
	Hash            model.Scheme `json:"declared_hash,omitempty"`
	SinglePartition bool         `json:"single_partition,omitempty"`
	Compacted       bool         `json:"compacted,omitempty"`

	Sends    []Send    `json:"sends"`
	Findings []Finding `json:"findings,omitzero"` // nil in files from before they were recorded

	// What the configuration of a merge asks of the service, beyond what its findings were judged by.
	mustOrder bool
	mustHash  model.Scheme
	alias     string // what the service knew the topic by, if only the merge names it
}

// Finding is a rule's finding, whether or not a baseline hides it.
type Finding struct {
	Place
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	Message  string           `json:"message"`
}

// subject is what makes entries, of any services, be about one topic.
type subject struct {
	label   string
	service string // empty if the whole name is known
}

func subjectOf(service, name, carrier string) subject {
	if name != "" && !strings.Contains(name, "*") {
		service = ""
	}
	return subject{topicLabel(name, carrier), service}
}

func (t Topic) subject() subject { return subjectOf(t.Service, t.Name, t.Carrier) }
func (c Conflict) subject() subject {
	return subjectOf(c.Sends[0].Service, c.Topic, c.Sends[0].Carrier)
}

// bySubject groups the entries that are about one topic.
func bySubject(topics []Topic) [][]Topic {
	return groups(topics, func(t Topic) string { return t.subject().label + "\x00" + t.subject().service })
}

// Unresolved is a place where silence from the rules proves nothing.
type Unresolved struct {
	Place
	Reason string `json:"reason"`
}

// Conflict is a disagreement between programs that write one topic, or with what a merge declares about it.
type Conflict struct {
	Topic   string `json:"topic"`
	Kind    string `json:"kind"` // that of one of the disputes
	Message string `json:"message"`
	Sends   []Send `json:"sends"`
}

func newInventory() *Inventory {
	return &Inventory{Version: Version, Producers: []Producer{}, Topics: []Topic{}, Unresolved: []Unresolved{}}
}

// normalize sorts every list and drops repeats, so that output does not depend on the order of input.
func (inv *Inventory) normalize() {
	for i := range inv.Producers {
		inv.Producers[i].Sends = sortedSends(inv.Producers[i].Sends)
	}
	for i := range inv.Topics {
		inv.Topics[i].Sends = sortedSends(inv.Topics[i].Sends)
		inv.Topics[i].Findings = sortedFindings(inv.Topics[i].Findings)
	}
	slices.SortFunc(inv.Producers, func(a, b Producer) int { return thenByContent(comparePlaces(a.Place, b.Place), a, b) })
	slices.SortFunc(inv.Topics, func(a, b Topic) int {
		return thenByContent(cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Service, b.Service), cmp.Compare(a.Carrier, b.Carrier), cmp.Compare(a.orderLabel(), b.orderLabel())), a, b)
	})
	slices.SortFunc(inv.Unresolved, func(a, b Unresolved) int { return thenByContent(comparePlaces(a.Place, b.Place), a, b) })
	inv.Unresolved = slices.Compact(inv.Unresolved)
	inv.Findings = sortedFindings(inv.Findings)
	slices.Sort(inv.Errors)
}

func sortedFindings(findings []Finding) []Finding {
	slices.SortFunc(findings, func(a, b Finding) int { return thenByContent(comparePlaces(a.Place, b.Place), a, b) })
	return slices.Compact(findings)
}

func sortedSends(sends []Send) []Send {
	if sends == nil {
		return []Send{}
	}
	slices.SortFunc(sends, func(a, b Send) int { return thenByContent(comparePlaces(a.Place, b.Place), a, b) })
	// A guess adds nothing at a place that is known for certain.
	certain := map[Place]bool{}
	for _, s := range sends {
		certain[s.Place] = certain[s.Place] || !s.Guessed
	}
	return slices.DeleteFunc(slices.Compact(sends), func(s Send) bool { return s.Guessed && certain[s.Place] })
}

func comparePlaces(a, b Place) int {
	return cmp.Or(cmp.Compare(a.Service, b.Service), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

func thenByContent[T any](order int, a, b T) int {
	if order != 0 {
		return order
	}
	return cmp.Compare(content(a), content(b))
}

// content spells out all of a value, to compare entries that hold lists.
func content(v any) string { return fmt.Sprintf("%#v", v) }
