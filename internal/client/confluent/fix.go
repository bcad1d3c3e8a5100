package confluent

import (
	"cmp"
	"go/ast"
	"go/token"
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
	number(model.Is[int64](-1), -1, acksProperty, "request.required.acks")
	number(client.Not(0), 0, idempotenceProperty)
	number(client.Below(6), 5, inFlightProperty, "max.in.flight.requests.per.connection")
	number(client.Above(0), 1, retriesProperty, "message.send.max.retries")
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
	case r.Remedy == model.EnableIdempotence && client.Since(r.Producer.Version, "v1.0.0") && !r.TakesOptions(file):
		return set(r, file, `Turn on "enable.idempotence"`, "", idempotenceProperty, acksProperty, inFlightProperty, retriesProperty, queuingProperty)
	case r.Remedy == model.RequireAcks:
		return set(r, file, "Wait for all in-sync replicas", "", acksProperty)
	case r.Remedy == model.RouteByKey:
		if h, ok := r.Hasher(partitionerProperty, hashers); ok {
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
		return "5", false
	}
	return "", false
}

// set gives the properties sound values.
func set(r client.Repair, file *edit.File, message, partitioner string, properties ...string) *finding.Fix {
	literal := edit.Find[*ast.CompositeLit](file, r.Producer.Config)
	var variable ast.Expr
	if literal != nil {
		variable = file.Target(literal)
	}
	flaws, ok := r.Survey(file, func(s edit.Setting, property string) bool {
		if s.Name == "" && s.Map != nil && variable != nil { // a computed key could be any property
			return r.Remedy == model.EnableIdempotence && edit.SameName(s.Map, variable)
		}
		return s.Form == edit.Entry && strings.Contains("."+s.Name+".", "."+property+".")
	}, properties...)
	if !ok {
		return nil
	}
	change := file.Change()
	for _, w := range flaws.Written {
		replace(change, w, partitioner)
	}
	if r.Remedy != model.EnableIdempotence {
		return change.Fix(message)
	}
	if literal == nil || file.Member(literal.Type) != "ConfigMap" || !r.OwnsConfig(file, literal, properties...) || r.IsLent(file, variable) {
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
	if message == nil || !r.SuitsPartitioner() || file.OtherBuildsMention("Produce", "Key") {
		return nil
	}
	given := slices.DeleteFunc(file.Elements(message), func(s edit.Setting) bool { return s.Name != "TopicPartition" })
	if variable := file.Target(message); variable != nil {
		given = append(given, slices.DeleteFunc(file.Settings(file.Declaration(r.Send.Message)), func(s edit.Setting) bool {
			return s.Name != file.Text(variable)+".TopicPartition"
		})...)
	}
	if len(given) != 1 || given[0].Value == nil || len(file.Uses(given[0].Value)) > 1 { // other uses may mean partition 0
		return nil
	}
	literal, _ := cmp.Or(file.Definition(given[0].Value), given[0].Value).(*ast.CompositeLit)
	if literal == nil || file.Member(literal.Type) != "TopicPartition" ||
		slices.ContainsFunc(file.Elements(literal), func(s edit.Setting) bool { return s.Name == "Partition" }) {
		return nil
	}
	change := file.Change()
	change.AddElement(literal, edit.Second, "Partition", file.Qualified(literal, "PartitionAny"))
	fix := change.Fix("Let the partitioner choose, with kafka.PartitionAny")
	if fix != nil {
		fix.Moves, fix.Needs = r.Send.Message, r.Companions()
	}
	return fix
}
