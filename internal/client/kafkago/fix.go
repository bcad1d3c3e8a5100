package kafkago

import (
	"cmp"
	"go/ast"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
)

// The fields that fixes change.
const (
	acksField     = "RequiredAcks"
	balancerField = "Balancer"
)

var imported = &edit.Library{Name: "kafka", Is: model.Is("github.com/segmentio/kafka-go")}

// hashers have an ampersand in their names where only the pointer is a Balancer.
var hashers = client.Hashers{
	hasher(model.Murmur2, "Murmur2Balancer", "v0.3.1"), hasher(model.FNV1a, "&Hash", ""),
	hasher(model.CRC32, "CRC32Balancer", "v0.3.1"), hasher(model.FNV1aReference, "&ReferenceHash", "v0.4.32"),
}

func hasher(scheme model.Scheme, name, since string) client.Hasher {
	return client.Hasher{Scheme: scheme, Name: name, Since: since, Advice: "set Balancer to " + balancer(name, func(name string) string { return "kafka." + name })}
}

// balancer returns the literal of one of hashers, or "" if its type cannot be named.
func balancer(name string, qualify func(string) string) string {
	bare := strings.TrimPrefix(name, "&")
	if qualified := qualify(bare); qualified != "" {
		return strings.TrimSuffix(name, bare) + qualified + "{}"
	}
	return ""
}

// noteOptions records what fixes need to know of a producer's fields.
func noteOptions(p *client.Producer) {
	client.Note(p, acksField, func() model.Setting[model.Acks] { return p.Model.Acks }, model.Is(model.AcksAll))
	client.NoteRouting(p, balancerField)
}

func fix(r client.Repair) *finding.Fix {
	file := r.Files.Open(r.At, imported)
	if file == nil || r.Producer == nil {
		return nil
	}
	field, slot, message := acksField, edit.First, "Wait for all in-sync replicas"
	h, ok := client.Hasher{}, r.Remedy == model.RequireAcks
	if r.Remedy == model.RouteByKey {
		field, slot, message = balancerField, edit.Second, "Use a Balancer that hashes keys"
		h, ok = r.Hasher(file, balancerField, hashers)
	}
	if !ok {
		return nil
	}
	keyed := func(at ast.Node) string {
		return balancer(h.Name, func(name string) string { return file.Qualified(at, name) })
	}
	flaws, ok := r.Survey(file, field)
	if !ok || r.HasUnseenSetting(file, flaws, touches, field) {
		return nil
	}
	change := file.Change()
	for _, w := range flaws.Written {
		if field == acksField {
			requireAll(file, change, w.Setting)
		} else {
			change.Replace(w.Value, keyed(w.Node))
		}
	}
	if literal := settingsLiteral(file, r.Producer); literal != nil && len(flaws.Missing) > 0 && r.Agree([]string{field}, r.SameCode()) && !isShared(r, file, literal) {
		value := file.Qualified(literal, "RequireAll") // a WriterConfig's default is sound, so this is not one
		if field == balancerField {
			value = keyed(literal)
		}
		change.AddElement(literal, slot, field, value)
	}
	return change.Fix(message)
}

func touches(s edit.Setting, field string) bool {
	return (s.Form == edit.Field || s.Form == edit.Assignment) && s.Name == field
}

// isShared reports whether a WriterConfig, or a copy of it, can get to other writers, whose keys were not examined.
func isShared(r client.Repair, file *edit.File, literal *ast.CompositeLit) bool {
	if file.Member(literal.Type) != "WriterConfig" {
		return false
	}
	_, ok := r.Sharers(file.Follow(literal, edit.Route{}), r.SameCode())
	return !ok
}

// settingsLiteral returns the Writer, WriterConfig or request that a producer is made from, or nil.
func settingsLiteral(file *edit.File, p *model.Producer) *ast.CompositeLit {
	literal := edit.Find[*ast.CompositeLit](file, p.At)
	if call := edit.Find[*ast.CallExpr](file, p.At); literal == nil && call != nil && len(call.Args) > 0 {
		argument := edit.Bare(call.Args[len(call.Args)-1])
		literal, _ = edit.Bare(cmp.Or(file.Definition(argument), argument)).(*ast.CompositeLit)
	}
	if literal == nil || file.Member(literal.Type) == "" {
		return nil
	}
	return literal
}

// requireAll changes a value of RequiredAcks. The field is an int in a WriterConfig, so it gets -1 unless RequireAll is known to have the right type.
func requireAll(file *edit.File, change *edit.Change, s edit.Setting) {
	value := s.Value
	if conversion, ok := value.(*ast.CallExpr); ok && len(conversion.Args) == 1 && file.Member(conversion.Args[0]) != "" {
		value = conversion.Args[0]
	}
	literal, _ := file.Ancestors(s.Node)[0].(*ast.CompositeLit)
	switch {
	case file.Member(value) != "" || literal != nil && file.Member(literal.Type) != "WriterConfig":
		change.Replace(value, file.Qualified(s.Node, "RequireAll"))
	case value != nil && file.UsesLibrary() == file.UsesLibrary(value): // the import must not be left unused
		change.Replace(value, strconv.Itoa(client.AllReplicas))
	default:
		change.Refuse()
	}
}
