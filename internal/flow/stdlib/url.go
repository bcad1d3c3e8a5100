package stdlib

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/value"
)

// parseURL is url.Parse, for a URL whose scheme at least is known. Frameworks pick a driver by that, and name a topic by the rest.
func (l *Library) parseURL(c Call) ([]value.Value, bool) {
	isKnown := func(a *value.Atom) bool { return strings.Contains(strings.Split(spelling(a), "*")[0], "://") }
	results := l.Unknowns(c.Type, c.At)
	results[0] = c.Args[0].Map(func(a value.Alt) *value.Atom {
		if u, err := url.Parse(spelling(a.Atom)); err == nil && isKnown(a.Atom) {
			return calc.PointerTo(l.Heap.NewCell(c.result().Elem, value.Of(l.newURL(u, a, c).Atom())), c.At)
		}
		lost := l.Heap.Unknown(c.result(), c.At)
		lost.Opaque.Questions, lost.Opaque.Operands = value.Optionally(value.Of(a.Atom).Questions()), []value.Value{value.Of(a.Atom)}
		return lost
	})
	return results, true
}

// spelling returns a constant's text, or the pattern of a string with constant parts.
func spelling(a *value.Atom) string {
	if a.Kind == value.Unknown {
		return a.Opaque.Pattern
	}
	return a.Text
}

func (l *Library) newURL(u *url.URL, whole value.Alt, c Call) *value.Object {
	whole.When = nil
	o := l.Heap.NewObject(c.result().Elem, c.At)
	l.Heap.Store(o.Rest, l.Unknown(o.Type, c.At))
	for _, field := range [...][2]string{{"Scheme", u.Scheme}, {"Host", u.Host}, {"Path", u.Path}} {
		o.Add(field[0], value.StringType, value.Of(l.piece(field[1], whole, c.At)))
	}
	if whole.Kind == value.Const || u.RawQuery != "" && !strings.Contains(u.RawQuery, "*") {
		o.Handle = u.Query()
	}
	return o
}

// piece returns a part of a string, in which an asterisk stands for what is only known at run time.
func (l *Library) piece(text string, whole value.Alt, at value.Origin) *value.Atom {
	if whole.Kind == value.Const || !strings.Contains(text, "*") {
		return &value.Atom{Kind: value.Const, Type: value.StringType, Origin: whole.Origin, Text: text, Parts: value.Value{whole}}
	}
	a := l.Derive(value.Value{whole}, value.StringType, at)
	if a.Opaque.Pattern = text; text == "*" {
		a.Opaque.Pattern = ""
	}
	return a
}

// query is URL.Query.
func (l *Library) query(c Call) value.Value {
	parsed := l.host.Peek(value.Value{c.Recv})
	if len(parsed) != 1 || parsed[0].Kind != value.Struct {
		return nil
	}
	parameters, ok := parsed[0].Object.Handle.(url.Values)
	if !ok {
		return nil
	}
	out := value.Of(l.Heap.NewObject(c.result(), c.At).Atom())
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		list := &value.Atom{Kind: value.List, Type: c.result().Elem, Origin: c.At}
		for _, text := range parameters[name] {
			list.Elems = append(list.Elems, value.Elem{Cell: l.Heap.NewCell(value.StringType, value.Value{calc.Text(text, c.At)})})
		}
		l.host.Put(out, client.Text(name), value.Of(list), c.At)
	}
	return out
}

// joinPath is path.Join, where all its operands are constants or only one is not empty.
func (l *Library) joinPath(c Call) value.Value {
	elements, ok := l.Spread(c.Args[0])
	if elements = slices.DeleteFunc(elements, client.Empty); !ok || len(elements) == 0 {
		return nil
	}
	if len(elements) == 1 && !elements[0].Any(calc.IsConst) {
		return elements[0]
	}
	return l.transform(elements, c.result(), c.At, func(s []string) string { return path.Join(s...) })
}
