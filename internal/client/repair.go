package client

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

// AllReplicas is the protocol's number for acknowledgement by all in-sync replicas.
const AllReplicas = -1

// Note records, for fixes, whether the values of an option are sound. An option that is read twice has the values of both times.
func Note[T any](p *Producer, name string, read func() model.Setting[T], sound func(T) bool) {
	open := p.Model.Open // what only a fix depends on must not hold a finding back
	choices := Convert(read(), sound)
	p.Model.Open = open
	for _, c := range choices {
		if option := (model.Option{Name: name, Sound: c}); !slices.Contains(p.Model.Options, option) {
			p.Model.Options = append(p.Model.Options, option)
		}
	}
}

// NoteRouting records, for fixes, whether the producer's partitioner respects keys.
func NoteRouting(p *Producer, name string) {
	Note(p, name, func() model.Setting[model.Partitioner] { return p.Model.Partitioner }, func(p model.Partitioner) bool { return !p.Scheme.Spreads() })
}

// Flaws are the options that a fix has to put right.
type Flaws struct {
	Written []Written // in the finding's file
	Missing []string  // left at an unsound default
}

// Written is an option with an unsound value, and the code that gives it.
type Written struct {
	Option string
	edit.Setting
}

// Survey finds what is wrong with the named options of the producer. It returns
// false unless each unsound one has a single value, which is the default or is
// spelt out unconditionally in file, and no other build can change any of them.
func (r Repair) Survey(file *edit.File, options ...string) (Flaws, bool) {
	var flaws Flaws
	p := r.Producer
	for _, option := range options {
		choices := p.Option(option)
		if len(choices) > 0 && !choices.Possibly(model.Is(false)) {
			continue
		}
		if len(choices) != 1 || !choices[0].Known {
			return Flaws{}, false
		}
		c := choices[0]
		if !c.Explicit() {
			flaws.Missing = append(flaws.Missing, option)
			continue
		}
		s, ok := file.SettingAt(c.Set)
		passedIn := c.At != c.Set && !file.Contains(s.Value, c.At)
		if !ok || passedIn || s.Value != nil && !file.Disposable(s.Value) || file.Conditional(s.Node, p.At, p.Config) || !r.Agree(options, r.setAt(option, c.Set)) {
			return Flaws{}, false
		}
		flaws.Written = append(flaws.Written, Written{option, s})
	}
	return flaws, !file.OtherBuildsMention(r.telltales(options)...) && !r.optionsVary(file, options)
}

// optionsVary reports whether another build may give the options other values.
func (r Repair) optionsVary(file *edit.File, options []string) bool {
	var places []source.Position
	for _, p := range append([]*model.Producer{r.Producer}, r.SameConfig()...) {
		places = append(append(places, p.At), p.Callers...)
		for _, option := range options {
			for _, c := range p.Option(option) {
				places = append(places, c.At, c.Set)
			}
		}
	}
	return file.VariesByBuild(places...)
}

// SendsOf returns the sends of the producers.
func (r Repair) SendsOf(producers []*model.Producer) (sends []*model.Send) {
	for _, p := range producers {
		sends = append(sends, r.Kin.index().sends[p]...)
	}
	return sends
}

// SendsVary reports whether another build may give the sends other keys, topics or deadlines.
func (r Repair) SendsVary(file *edit.File, sends []*model.Send) bool {
	var places []source.Position
	for _, s := range sends {
		places = append(append(places, s.At, s.Message, s.Key.At, s.Key.Returned), s.Callers...)
	}
	return file.VariesByBuild(places...)
}

// Sharers returns those of the candidates that a configuration gets to. It returns false
// if anything else can get at it, or if it was not followed as far as this producer.
func (r Repair) Sharers(reach edit.Reach, candidates []*model.Producer) (sharers []*model.Producer, ok bool) {
	for _, call := range reach.Calls {
		made := slices.DeleteFunc(slices.Clone(candidates), func(p *model.Producer) bool { return spotOf(p.At) != spotOf(call) })
		if len(made) == 0 {
			return nil, false
		}
		sharers = append(sharers, made...)
	}
	return sharers, !reach.Lost && slices.ContainsFunc(sharers, func(p *model.Producer) bool { return p.At == r.Producer.At })
}

// telltales returns words to seek in other builds: code with none of them cannot set the options or make a message.
func (r Repair) telltales(options []string) []string {
	var words []string
	for _, option := range options {
		words = append(words, option[strings.LastIndexByte(option, '.')+1:])
	}
	if r.Remedy == model.RouteByKey {
		words = append(words, "Key", "Value") // a message without a key still has a value
	}
	return words
}

// Touches reports whether a setting may give an option its value.
type Touches func(s edit.Setting, option string) bool

// isUnseen reports whether a setting of one of the options has no effect in the model,
// as in a branch that no known caller takes. It may well have one for another caller.
func (r Repair) isUnseen(s edit.Setting, at source.Position, touches Touches, options []string) bool {
	return slices.ContainsFunc(options, func(option string) bool { return touches(s, option) && len(r.setAt(option, at)) == 0 })
}

// HasUnseenSetting reports whether such a setting is in the declarations that make the producer and its configuration, or have the flaws.
// It goes by the names of fields, keys and functions, whichever configuration they are for.
func (r Repair) HasUnseenSetting(file *edit.File, flaws Flaws, touches Touches, options ...string) bool {
	places := []source.Position{r.Producer.At, r.Producer.Config}
	for _, w := range flaws.Written {
		places = append(places, file.Position(w.Node))
	}
	return slices.ContainsFunc(places, func(at source.Position) bool {
		other := file.Other(at)
		return other != nil && slices.ContainsFunc(other.Settings(other.Declaration(at)), func(s edit.Setting) bool {
			return r.isUnseen(s, other.Position(s.Node), touches, options)
		})
	})
}

// Agree reports whether the producers that an edit also affects get the options from the same code, so that it suits them too.
func (r Repair) Agree(options []string, affected []*model.Producer) bool {
	return !slices.ContainsFunc(affected, func(other *model.Producer) bool {
		return slices.ContainsFunc(options, func(name string) bool { return !slices.Equal(other.Option(name), r.Producer.Option(name)) })
	})
}

// OwnsConfig reports whether a configuration gets only to producers that a change to
// the options suits, and the model has all the code that sets them on the way.
func (r Repair) OwnsConfig(reach edit.Reach, touches Touches, options ...string) bool {
	for at, s := range reach.Settings {
		if r.isUnseen(s, at, touches, options) {
			return false
		}
	}
	sharers, ok := r.Sharers(reach, r.SameConfig())
	return ok && r.Agree(options, sharers)
}

// TakesOptions reports whether other packages can add settings of their own in
// the functions that make the producer and its configuration, or at the given places.
func (r Repair) TakesOptions(file *edit.File, places ...source.Position) bool {
	return slices.ContainsFunc(append(places, r.Producer.At, r.Producer.Config), func(at source.Position) bool {
		other := file.Other(at)
		return other != nil && other.TakesOptions(other.Declaration(at))
	})
}
