package describe

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
	"github.com/kafkalint/kafkalint/internal/value"
)

// keyClassifier sorts keys into kinds, once all the uses of fresh values are known.
type keyClassifier struct {
	*Run
	messages map[*value.Fresh][]value.Origin // that each is the key of; two are enough to tell that it is not one
}

func newKeyClassifier(r *Run) keyClassifier {
	k := keyClassifier{r, map[*value.Fresh][]value.Origin{}}
	for _, s := range r.Sends {
		for _, a := range s.Key {
			if calc.IsFresh(a.Atom) {
				if made := k.messages[a.Opaque.Fresh]; len(made) < 2 && !slices.Contains(made, s.Made.Entry()) {
					k.messages[a.Opaque.Fresh] = append(made, s.Made.Entry())
				}
			}
		}
	}
	return k
}

// classify describes the key of s, and says whether the send that has that key repeats.
func (k keyClassifier) classify(s *Send) (key model.Key, repeats bool) {
	alts := s.Key
	key, witness := k.agreed(s, alts)
	if usual := alts.Usual(value.Declared); len(usual) < len(alts) {
		// A constant that only a flag or a variable would change is still the key of every message.
		if byDefault, w := k.agreed(s, usual); slices.Contains([]model.KeyKind{model.KeyConstant, model.KeyEmpty, model.KeyTopicName}, byDefault.Kind) {
			byDefault.Default = true
			key, witness = byDefault, w
		}
	}
	key.OptIn = key.IsReal() && witness.When.Rank() > alts.Rank()
	if witness.Set != nil {
		key.At = witness.Set.Position()
	}
	call := s.supplier(witness)
	if slices.Contains([]model.KeyKind{model.KeyTopicName, model.KeyBoolean, model.KeyEnum}, key.Kind) && !k.isPassedAsKey(s, witness, call) {
		call = value.Origin{} // the wrapper itself chose to key by something that it was given
	}
	if cmp.Or(call.Frame, s.Made.Frame).Calls(witness.Origin.Frame) {
		key.Returned = witness.Origin.Position()
	}
	if call.Node == nil && key.Kind == model.KeyMissing && s.Made.Frame != nil && k.setsKey(s.Made.Frame.Func) {
		call = s.withoutOptions()
	}
	key.Supplier = call.Position()
	return key, s.repeats(witness, call)
}

// repeats reports whether the send is in a loop, or gets its key outside main and init.
func (s *Send) repeats(key value.Alt, call value.Origin) bool {
	if s.Scope.Repeating() != nil {
		return true
	}
	giver := call.Frame
	if giver == nil {
		giver = s.Made.Frame
		if written := key.Origin.Frame; written != nil && written != giver && !giver.Calls(written) && !written.Func.Literal && written.Func.Sets == nil {
			for giver.Call.Frame != nil { // it was put away earlier, so only the whole path can tell
				giver = giver.Call.Frame
			}
		}
	}
	for giver != nil && giver != s.At.Frame && !giver.Calls(s.At.Frame) && giver.Call.Frame != nil { // a helper only makes the message
		giver = giver.Call.Frame
	}
	return giver == nil || giver.Func.Name != "main" && giver.Func.Name != "init"
}

// agreed returns the one kind of key that all the alternatives amount to, and the alternative that shows it best.
// A few constants, say, amount to an enumeration.
func (k keyClassifier) agreed(s *Send, alts value.Value) (model.Key, value.Alt) {
	keys := make([]model.Key, len(alts))
	for i, a := range alts {
		keys[i] = k.one(s, a)
	}
	only := func(kinds ...model.KeyKind) bool {
		return !slices.ContainsFunc(keys, func(key model.Key) bool { return !slices.Contains(kinds, key.Kind) })
	}
	best := func(kinds ...model.KeyKind) int {
		found := -1
		for i, key := range keys {
			if slices.Contains(kinds, key.Kind) && (found < 0 || alts[i].When.Rank() < alts[found].When.Rank()) {
				found = i
			}
		}
		return found
	}
	switch {
	case !slices.ContainsFunc(keys, func(key model.Key) bool { return key != keys[0] }) && keys[0].Kind != model.KeyReal:
		return keys[0], alts[0]
	case only(model.KeyTopicName):
		return keys[0], alts[0]
	case only(model.KeyMissing, model.KeyFresh):
		i := best(model.KeyFresh)
		return keys[i], alts[i]
	case only(model.KeyConstant) && len(keys) <= calc.MaxEnumeration:
		if !slices.ContainsFunc(keys, func(key model.Key) bool { return key.Text != "true" && key.Text != "false" }) {
			return model.Key{Kind: model.KeyBoolean}, alts[0]
		}
		return model.Key{Kind: model.KeyEnum}, alts[0]
	}
	if i := best(model.KeyReal, model.KeyEnum, model.KeyBoolean); i >= 0 {
		return model.Key{Kind: model.KeyReal, Text: keys[i].Text}, alts[i]
	}
	if i := best(model.KeyUnknown); i >= 0 {
		return keys[i], alts[i]
	}
	return model.Key{Kind: model.KeyMixed}, alts[0]
}

func (k keyClassifier) one(s *Send, a value.Alt) model.Key {
	switch a.Kind {
	case value.Nil:
		if s.WrapsKey && a.Type.Kind == reflect.Slice {
			return model.Key{Kind: model.KeyEmpty}
		}
		return model.Key{Kind: model.KeyMissing}
	case value.Const:
		spelling, _ := calc.Printed(a.Atom)
		switch {
		case k.Overwritten[a.Origin]:
			return model.Key{Kind: model.KeyReal}
		case spelling == "":
			return model.Key{Kind: model.KeyEmpty}
		case s.Destination.Kind == value.Const && spelling == s.Destination.Text:
			return model.Key{Kind: model.KeyTopicName}
		}
		return model.Key{Kind: model.KeyConstant, Text: spelling}
	case value.Unknown:
		return k.runTime(s, a)
	}
	return model.Key{Kind: model.KeyReal}
}

func (k keyClassifier) runTime(s *Send, a value.Alt) model.Key {
	o := a.Opaque
	key := model.Key{Kind: model.KeyReal, Text: keyName(a)}
	switch few := max(o.Few, k.Few(a.Type)); {
	case client.Inherited(a):
		return model.Key{Kind: model.KeyUnknown}
	case s.Destination.Kind == value.Unknown && o.ID == s.Destination.Opaque.ID:
		return model.Key{Kind: model.KeyTopicName}
	case o.Fresh != nil && k.isFresh(s, o.Fresh):
		return model.Key{Kind: model.KeyFresh, Text: o.Fresh.What}
	case few == 2:
		key.Kind = model.KeyBoolean
	case few > 0:
		key.Kind = model.KeyEnum
	}
	return key
}

// isFresh reports whether a value is made for this one message, and used for nothing else.
func (k keyClassifier) isFresh(s *Send, fresh *value.Fresh) bool {
	repeat := s.Scope.Repeating()
	for repeat != nil && (repeat.Batch || repeat.Callback) {
		repeat = repeat.Parent.Repeating()
	}
	return !fresh.Shared && (fresh.From == nil || !fresh.From.Shared) && len(k.messages[fresh]) == 1 && fresh.Born > s.Pass && (repeat == nil || fresh.Born > repeat.Born)
}

// keyName returns the name under which the program first has a key.
func keyName(a value.Alt) string {
	name := ""
	for _, part := range a.Sources() {
		for hop := part.Via; hop != nil && part.Kind == value.Unknown; hop = hop.Prev {
			if n := hop.At.Node; hop.At.Frame.Func.At.Class != source.Dependency && n.Op != ir.Const {
				name = n.Sym.Name
			}
		}
	}
	return name
}
