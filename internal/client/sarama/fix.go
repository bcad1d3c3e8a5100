package sarama

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
)

// The fields that fixes change.
const (
	acksField        = "Producer.RequiredAcks"
	idempotentField  = "Producer.Idempotent"
	requestsField    = "Net.MaxOpenRequests"
	retriesField     = "Producer.Retry.Max"
	versionField     = "Version"
	partitionerField = "Producer.Partitioner"
	successesField   = "Producer.Return.Successes"
)

var imported = &edit.Library{Name: "sarama", Is: func(importPath string) bool {
	return strings.HasSuffix(strings.TrimSuffix(importPath, ".v1"), "/sarama") && slices.Contains([]string{"IBM", "Shopify"}, path.Base(path.Dir(importPath)))
}}

var hashers = client.Hashers{
	hasher(model.Murmur2, "NewMurmur2Partitioner", "v1.50.0"), hasher(model.FNV1a, "NewHashPartitioner", ""),
	hasher(model.CRC32, "NewConsistentCRCHashPartitioner", "v1.41.0"), hasher(model.FNV1aReference, "NewReferenceHashPartitioner", "v1.18.0"),
}

func hasher(scheme model.Scheme, name, since string) client.Hasher {
	return client.Hasher{Scheme: scheme, Name: name, Since: since, Advice: "use sarama." + name}
}

// caveat names the prerequisite that no fix supplies, since only the author knows the brokers.
func caveat(remedy model.Remedy, p *model.Producer) (text string) {
	if remedy != model.EnableIdempotence {
		return ""
	}
	if p.Wrapper != nil && !client.Since(p.Version, movedToIBM) {
		text = " (the library imports Shopify/sarama, so it needs upgrading too)"
	}
	if p.Option(versionField).Possibly(model.Is(false)) {
		text += ", once Version and the brokers are 0.11 or later"
	}
	return text
}

// movedToIBM is the first version under the present module path. No go.mod can raise an importer of the old path to it.
const movedToIBM = "v1.40.0"

// noteOptions records what fixes need to know of the configuration.
func (s settings) noteOptions(sync bool) {
	number := func(field string, sound func(int64) bool) {
		client.Note(s.p, field, func() model.Setting[int64] { return s.number(field) }, sound)
	}
	number(acksField, model.Is[int64](client.AllReplicas))
	number(idempotentField, client.Not(0))
	number(requestsField, model.Is[int64](1))
	number(retriesField, client.Above(0))
	number(successesField, func(n int64) bool { return n != 0 || !sync })
	client.NoteRouting(s.p, partitionerField)
	client.Note(s.p, versionField, func() model.Setting[string] { return client.Read(s.p, s.field(versionField), s.protocol) },
		func(version string) bool { return !before("v0.11")(version) })
}

func fix(r client.Repair) *finding.Fix {
	file := r.Files.Open(r.At, imported)
	if file == nil || r.Producer == nil {
		return nil
	}
	f := fixer{Repair: r, file: file}
	switch r.Remedy {
	case model.EnableIdempotence:
		if client.Since(r.Producer.Version, soundIdempotence) && caveat(r.Remedy, r.Producer) == "" && !r.TakesOptions(file) {
			return f.set("Turn on Producer.Idempotent with its prerequisites", acksField, idempotentField, requestsField, retriesField, versionField)
		}
	case model.RequireAcks:
		return f.set("Wait for all in-sync replicas", acksField)
	case model.ReturnSuccesses:
		return f.set("Turn on Producer.Return.Successes", successesField)
	case model.RouteByKey:
		if h, ok := r.Hasher(file, partitionerField, hashers); ok {
			f.partitioner = h.Name
			return f.set("Use sarama."+h.Name, partitionerField)
		}
	}
	return nil
}

type fixer struct {
	client.Repair
	file        *edit.File
	partitioner string // to install
}

// value returns a sound value for a field as it is written at a node, or "" if it cannot be.
func (f fixer) value(field string, at ast.Node) string {
	switch field {
	case acksField:
		return cmp.Or(f.file.Qualified(at, "WaitForAll"), strconv.Itoa(client.AllReplicas))
	case requestsField:
		return "1"
	case retriesField:
		return "3" // Sarama's default
	case partitionerField:
		return f.file.Qualified(at, f.partitioner)
	}
	return "true"
}

// set gives the fields sound values.
func (f fixer) set(message string, fields ...string) *finding.Fix {
	flaws, ok := f.Survey(f.file, fields...)
	if !ok {
		return nil
	}
	change := f.file.Change()
	for _, w := range flaws.Written {
		change.Replace(w.Value, f.value(w.Option, w.Node))
	}
	if len(flaws.Missing) == 0 && !slices.ContainsFunc(flaws.Written, isSwitch) {
		if f.HasUnseenSetting(f.file, flaws, endsIn, fields...) {
			return nil
		}
		return change.Fix(message)
	}
	made := f.madeHolder()
	holders := []*holder{f.usedHolder(), made}
	if made.has(f.At) {
		slices.Reverse(holders)
	}
	for _, h := range holders {
		if f.mayChange(h, made, flaws, fields) {
			f.add(change, h, flaws.Missing)
			return change.Fix(message)
		}
	}
	if call := f.configCall(f.file); call != nil && f.Remedy == model.EnableIdempotence && len(flaws.Written) == 0 {
		f.introduceConfig(change, call, flaws.Missing)
		return change.Fix(message)
	}
	return nil
}

// endsIn reports whether s assigns a field with the last name of a path, in whichever Config.
func endsIn(s edit.Setting, field string) bool {
	return s.Form == edit.Assignment && strings.HasSuffix("."+field, "."+s.Name)
}

// isSwitch reports whether w is a flag that can break another user of the Config when it is turned on. The other sound values suit everyone.
func isSwitch(w client.Written) bool {
	return w.Option == idempotentField || w.Option == successesField
}

// mayChange reports whether the flaws can be put right through h without harm to another user of the configuration.
func (f fixer) mayChange(h, made *holder, flaws client.Flaws, fields []string) bool {
	if h == nil || made == nil || h.file != f.file || h.stmt == nil ||
		slices.ContainsFunc(flaws.Written, func(w client.Written) bool { return isSwitch(w) && !h.has(f.file.Position(w.Node)) }) {
		return false
	}
	route := edit.Route{Fields: fields, Carriers: []string{"NewClient", "Config"}}
	if h != made { // the edit is in the helper's caller, so its other callers do not count
		route.Call, route.Caller = h.value, h.file
	}
	touches := func(s edit.Setting, field string) bool { return edit.Covers(s.Name, field) }
	return f.OwnsConfig(made.file.Follow(made.value, route), touches, fields...)
}

func (f fixer) assignments(target string, at ast.Node, change *edit.Change, fields []string) (statements []string) {
	for _, field := range fields {
		value := f.value(field, at)
		if value == "" {
			change.Refuse()
		}
		statements = append(statements, target+"."+field+" = "+value)
	}
	return statements
}

// add assigns the fields through h.
func (f fixer) add(change *edit.Change, h *holder, fields []string) {
	anchor, after := h.anchor(f.Producer.Config)
	statements := f.assignments(f.file.Text(h.target), anchor, change, fields)
	// The acks and idempotence rules both add the acknowledgements, which come first. As an edit of their own, they are added once.
	shared := slices.Index(fields, acksField) + 1
	if after {
		change.AddAfter(anchor, edit.First, statements[:shared]...)
		change.AddAfter(anchor, edit.Second, statements[shared:]...)
	} else {
		change.AddBefore(anchor, statements[:shared]...)
		change.AddBefore(anchor, statements[shared:]...)
	}
}

// introduceConfig gives a Config of its own to a call that has nil or sarama.NewConfig() for one.
func (f fixer) introduceConfig(change *edit.Change, call *ast.CallExpr, fields []string) {
	file := f.file
	stmt, _ := file.Statement(call)
	newConfig := file.Qualified(call, "NewConfig")
	if _, labelled := stmt.(*ast.LabeledStmt); stmt == nil || labelled || newConfig == "" || !f.hasDefaultConfig(call) ||
		!f.Agree(append(slices.Clip(fields), successesField), f.SameConfig()) {
		change.Refuse()
		return
	}
	earlier := 0 // calls that may get a variable from a fix of their own
	for n := range ast.Preorder(file.Declaration(f.Producer.At)) {
		switch n := n.(type) {
		case *ast.CallExpr:
			if n.Pos() < call.Pos() && f.hasDefaultConfig(n) {
				earlier++
			}
		case *ast.BranchStmt:
			if n.Tok == token.GOTO { // it may not jump over a declaration
				change.Refuse()
			}
		}
	}
	if strings.HasPrefix(file.Member(edit.Find[*ast.CallExpr](file, f.Producer.At).Fun), "NewSync") {
		fields = append(fields, successesField) // Sarama only turns it on itself for nil
	}
	name := file.FreshName(call, "config", earlier)
	change.AddBefore(stmt, append([]string{name + " := " + newConfig + "()"}, f.assignments(name, call, change, fields)...)...)
	change.Replace(call.Args[1], name)
}

func (f fixer) hasDefaultConfig(call *ast.CallExpr) bool {
	if !takesConfig(f.file, call) {
		return false
	}
	made, ok := call.Args[1].(*ast.CallExpr)
	return ok && f.file.Member(made.Fun) == "NewConfig" || f.file.IsBuiltin(call.Args[1], "nil")
}
