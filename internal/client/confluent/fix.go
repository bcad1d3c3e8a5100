package confluent

import (
	"cmp"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// The properties that fixes change. Each alias has the short name at its start or its end.
const (
	acksProperty        = "acks"
	idempotenceProperty = "enable.idempotence"
	inFlightProperty    = "max.in.flight"
	retriesProperty     = "retries"
	queuingProperty     = "queuing.strategy"
	partitionerProperty = "partitioner"
)

const (
	maxInFlight     = 5 // the most that idempotence allows, and then the default
	firstIdempotent = "v1.0.0"
)

var imported = &edit.Library{Name: "kafka", Is: func(importPath string) bool {
	return strings.Contains(importPath, "/confluentinc/confluent-kafka-go") && strings.HasSuffix(importPath, "/kafka")
}}

var hashers = client.Hashers{
	hasher(model.Murmur2, "murmur2_random", "v0.11.4"), hasher(model.CRC32, "consistent_random", ""), hasher(model.FNV1a, "fnv1a_random", "v1.4.0"),
}

func hasher(scheme model.Scheme, name, since string) client.Hasher {
	return client.Hasher{Scheme: scheme, Name: name, Since: since, Advice: `set "partitioner" to ` + strconv.Quote(name)}
}

// noteOptions records what fixes need to know of the properties.
func (s properties) noteOptions() {
	number := func(sound func(int64) bool, byDefault int64, names ...string) {
		client.Note(s.p, names[0], func() model.Setting[int64] { return s.number(byDefault, names...) }, sound)
	}
	number(model.Is[int64](client.AllReplicas), client.AllReplicas, acksProperty, "request.required.acks")
	number(client.Not(0), 0, idempotenceProperty)
	number(client.Below(maxInFlight+1), maxInFlight, inFlightProperty, "max.in.flight.requests.per.connection")
	number(client.Above(0), math.MaxInt32, retriesProperty, "message.send.max.retries")
	client.Note(s.p, queuingProperty, func() model.Setting[string] {
		return client.Read(s.p, s.get(queuingProperty), func(a *value.Atom) (string, bool) { return a.Text, a.Kind != value.Unknown })
	}, func(strategy string) bool { return strategy != "lifo" })
	client.NoteRouting(s.p, partitionerProperty)
}

func fix(r client.Repair) *finding.Fix {
	file := r.Files.Open(r.At, imported)
	switch {
	case file == nil:
	case r.Remedy == model.AnyPartition:
		return anyPartition(r, file)
	case r.Producer == nil:
	case r.Remedy == model.EnableIdempotence && client.Since(r.Producer.Version, firstIdempotent) && !r.TakesOptions(file):
		return set(r, file, `Turn on "enable.idempotence"`, "", idempotenceProperty, acksProperty, inFlightProperty, retriesProperty, queuingProperty)
	case r.Remedy == model.RequireAcks:
		return set(r, file, "Wait for all in-sync replicas", "", acksProperty)
	case r.Remedy == model.RouteByKey:
		if h, ok := r.Hasher(file, partitionerProperty, hashers); ok {
			return set(r, file, "Use the partitioner "+strconv.Quote(h.Name), h.Name, partitionerProperty)
		}
	}
	return nil
}

// soundValue returns the text of a sound value, or "" for a property that only its author should change.
func soundValue(property, partitioner string) (text string, isString bool) {
	switch property {
	case acksProperty:
		return "all", true
	case partitionerProperty:
		return partitioner, true
	case idempotenceProperty:
		return "true", false
	case inFlightProperty:
		return strconv.Itoa(maxInFlight), false
	}
	return "", false
}

// names reports whether s is an entry for the property, under any of its aliases.
func names(s edit.Setting, property string) bool {
	return s.Form == edit.Entry && strings.Contains("."+s.Name+".", "."+property+".")
}

// mayName is names for an entry whose key may be computed, and so could be any property.
func mayName(s edit.Setting, property string) bool { return s.Name == "" || names(s, property) }

// set gives the properties sound values.
func set(r client.Repair, file *edit.File, message, partitioner string, properties ...string) *finding.Fix {
	flaws, ok := r.Survey(file, properties...)
	if !ok || r.HasUnseenSetting(file, flaws, names, properties...) {
		return nil
	}
	change := file.Change()
	for _, w := range flaws.Written {
		replace(change, w, partitioner)
	}
	if r.Remedy != model.EnableIdempotence {
		return change.Fix(message)
	}
	literal := edit.Find[*ast.CompositeLit](file, r.Producer.Config)
	if literal == nil || file.Member(literal.Type) != "ConfigMap" || !r.OwnsConfig(file.Follow(literal, edit.Route{}), mayName, properties...) {
		return nil
	}
	if len(flaws.Missing) > 0 {
		change.AddElement(literal, edit.Second, strconv.Quote(idempotenceProperty), "true")
	}
	return change.Fix(message)
}

// replace changes the value of a property, keeping it a string if it is written as one.
func replace(change *edit.Change, w client.Written, partitioner string) {
	text, isString := soundValue(w.Option, partitioner)
	old, _ := w.Value.(*ast.BasicLit)
	switch call, _ := w.Node.(*ast.CallExpr); {
	case text == "":
		change.Refuse()
	case call != nil && w.Value == nil && w.Name != "":
		change.Replace(call.Args[0], strconv.Quote(w.Name+"="+text))
	case isString || old != nil && old.Kind == token.STRING:
		change.Replace(w.Value, strconv.Quote(text))
	default:
		change.Replace(w.Value, text)
	}
}

// anyPartition adds the Partition field to the TopicPartition of a message.
func anyPartition(r client.Repair, file *edit.File) *finding.Fix {
	message := edit.Find[*ast.CompositeLit](file, r.Send.Message)
	if message == nil || !r.SuitsPartitioner(file, topicsOnZero) || file.OtherBuildsMention("Produce", "Key") {
		return nil
	}
	given := slices.DeleteFunc(slices.Clone(file.Settings(file.Declaration(r.Send.Message))), func(s edit.Setting) bool {
		return s.Name != "TopicPartition" || !file.Same(s.Of, file.Target(message)) && !slices.Contains(message.Elts, s.Node.(ast.Expr))
	})
	if len(given) != 1 || given[0].Value == nil || len(file.Uses(given[0].Value)) > 1 { // other uses may mean partition 0
		return nil
	}
	literal, _ := cmp.Or(file.Definition(given[0].Value), given[0].Value).(*ast.CompositeLit)
	if literal == nil || file.Member(literal.Type) != "TopicPartition" || element(file, literal, "Partition") != nil {
		return nil
	}
	change := file.Change()
	change.AddElement(literal, edit.Second, "Partition", file.Qualified(literal, "PartitionAny"))
	return change.Fix("Let the partitioner choose, with kafka.PartitionAny")
}

// topicsOnZero returns the topics of a file's TopicPartition literals that have no Partition, with "" for one that is not spelt out.
func topicsOnZero(file *edit.File) (topics []string) {
	for _, literal := range file.Literals("TopicPartition") {
		if element(file, literal, "Partition") == nil {
			topics = append(topics, file.Constant(element(file, literal, "Topic")))
		}
	}
	return topics
}

// element returns the value of a field in a literal, or nil.
func element(file *edit.File, literal *ast.CompositeLit, field string) ast.Expr {
	for _, s := range file.Elements(literal) {
		if s.Name == field {
			return s.Value
		}
	}
	return nil
}
