package franz

import (
	"go/ast"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/value"
)

// The options that fixes change.
const (
	acksOption        = "RequiredAcks"
	disableOption     = "DisableIdempotentWrite"
	inFlightOption    = "MaxProduceRequestsInflightPerBroker"
	partitionerOption = "RecordPartitioner"
)

// noBound is recorded like an option, and is sound if no send has a limit on its time or attempts.
const noBound = "no bound"

var hashers = client.Hashers{{Scheme: model.Murmur2, Name: "StickyKeyPartitioner", Advice: advice(model.RouteByKey, "")}}

var imported = &edit.Library{Name: "kgo", Is: model.Is("github.com/twmb/franz-go/pkg/kgo")}

// noteOptions records what fixes need to know of the options.
func (o options) noteOptions() {
	for _, option := range []struct {
		name      string
		byDefault int64
	}{{acksOption, client.AllReplicas}, {disableOption, 0}, {inFlightOption, 1}} {
		client.Note(o.p, option.name, func() model.Setting[int64] { return o.number(option.name, option.byDefault) }, model.Is(option.byDefault))
	}
	client.NoteRouting(o.p, partitionerOption)
	noteBound(o.p, !client.Empty(o.get("RecordDeliveryTimeout")) || o.get("RecordRetries").Any(func(a *value.Atom) bool { return a.Kind != value.Nil }))
}

// noteBound records whether something limits a send. An idempotent client keeps no limit for a record that the broker has not answered.
func noteBound(p *client.Producer, bounded bool) {
	client.Note(p, noBound, func() model.Setting[bool] { return model.Always(bounded) }, model.Is(false))
}

// losesBound reports whether idempotence could make a send outlast a limit that it keeps now.
// A transactional client has nothing to lose, since it does not start without idempotence.
func losesBound(p *model.Producer) bool {
	return !p.Transactional && p.Option(noBound).Possibly(model.Is(false))
}

func caveat(remedy model.Remedy, p *model.Producer) string {
	switch {
	case remedy != model.EnableIdempotence || !losesBound(p):
		return ""
	case client.Since(p.Version, "v1.21.0"):
		return ", and add kgo.AllowIdempotentProduceCancellation if sends must keep their deadlines"
	}
	return ", after which sends can outlast their deadlines unless you upgrade and add kgo.AllowIdempotentProduceCancellation"
}

func fix(r client.Repair) *finding.Fix {
	file := r.Files.Open(r.At, imported)
	if file == nil || r.Producer == nil {
		return nil
	}
	switch r.Remedy {
	case model.EnableIdempotence:
		affected := r.Affected(disableOption)
		if !slices.ContainsFunc(affected, losesBound) && !r.SendsVary(file, r.SendsOf(affected)) && !r.TakesOptions(file, r.At) {
			return restore(r, file, "Remove kgo.DisableIdempotentWrite and the options that depend on it", disableOption, acksOption, inFlightOption)
		}
	case model.RequireAcks:
		return restore(r, file, "Wait for all in-sync replicas", acksOption)
	case model.RouteByKey:
		if _, ok := r.Hasher(file, partitionerOption, hashers); ok {
			return restore(r, file, "Use kgo.StickyKeyPartitioner", partitionerOption)
		}
	}
	return nil
}

func touches(s edit.Setting, option string) bool { return s.Form == edit.Option && s.Name == option }

// restore makes the options act as their defaults do. The acknowledgements and the partitioner
// are changed in place, since removing the option would put an earlier one in the list into effect.
func restore(r client.Repair, file *edit.File, message string, options ...string) *finding.Fix {
	flaws, ok := r.Survey(file, options...)
	if !ok || r.HasUnseenSetting(file, flaws, touches, options...) || slices.ContainsFunc(flaws.Written, func(w client.Written) bool { return !touches(w.Setting, w.Option) }) {
		return nil
	}
	change := file.Change()
	replace := func(w client.Written, function, arguments string) {
		if name := file.Qualified(w.Node, function); name != "" {
			change.Replace(w.Value, name+arguments)
		} else {
			change.Refuse()
		}
	}
	var unwanted []ast.Node
	for _, w := range flaws.Written {
		switch w.Option {
		case acksOption:
			replace(w, "AllISRAcks", "()")
		case partitionerOption:
			replace(w, hashers[0].Name, "(nil)")
		case disableOption:
			// The model leaves out a client that only consumes, whose own options may need this one.
			if _, ok := r.Sharers(file.Follow(w.Node.(ast.Expr), edit.Route{}), r.Affected(disableOption)); !ok {
				return nil
			}
			fallthrough
		default:
			unwanted = append(unwanted, w.Node)
		}
	}
	change.Remove(unwanted...)
	return change.Fix(message)
}
