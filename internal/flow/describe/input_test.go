package describe

import (
	"reflect"
	"slices"
	"testing"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// Only a large program leaves these gaps, when the work on optional questions passes its limit.
func TestAKeyThatWasNotFollowedToTheEndHoldsNoKnownInput(t *testing.T) {
	r := &Run{Calc: &calc.Calc{Heap: new(value.Heap)}}
	bytes := &ir.Type{Kind: reflect.Slice, Elem: &ir.Type{Kind: reflect.Uint8}}
	unknown := func(parts ...*value.Atom) *value.Atom {
		a := r.Heap.Unknown(bytes, value.Origin{})
		for _, part := range parts {
			a.Parts = append(a.Parts, value.Alt{Atom: part})
		}
		return a
	}
	input, unread, doubt := unknown(), unknown(), unknown()
	unread.Opaque.Questions, doubt.Opaque.Stale = []value.Question{{About: value.Body}}, true
	deep := unknown()
	for range maxIngredients {
		deep = unknown(deep)
	}
	for name, c := range map[string]struct {
		key  *value.Atom
		want bool
	}{
		"input":                            {unknown(input), true},
		"input and an unread function":     {unknown(input, unread), false},
		"a variable of unknown writers":    {unknown(doubt), false},
		"input and such a variable":        {unknown(input, doubt), true},
		"input and more than is looked at": {unknown(input, deep), false},
	} {
		if got := holdsInput(r.ingredients(c.key)); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

// The work on optional questions is limited, so one that cannot change the verdict would crowd out others.
func TestAKeyAsksOnlyHowItsPartsAreMade(t *testing.T) {
	r := &Run{Calc: &calc.Calc{Heap: new(value.Heap)}}
	key := r.Heap.Unknown(&ir.Type{Kind: reflect.String}, value.Origin{})
	key.Opaque.Questions = []value.Question{{About: value.Callers}, {About: value.Body}, {About: value.Builders}, {About: value.Writers}}
	send := &Send{
		Message:  client.Message{Key: value.Of(key), Binding: client.UnlessAny, Partition: value.Of(&value.Atom{Implicit: true})},
		Producer: &Producer{Producer: new(client.Producer)},
	}
	want := []value.Question{{About: value.Body}, {About: value.Writers}}
	if got := r.KeyQuestions(send); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
