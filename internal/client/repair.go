package client

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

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
// spelt out unconditionally in file. Touches says whether code may set an option.
func (r Repair) Survey(file *edit.File, touches func(s edit.Setting, option string) bool, options ...string) (Flaws, bool) {
	var flaws Flaws
	p := r.Producer
	places := []source.Position{p.At, p.Config}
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
		if !ok || s.Value != nil && !file.Disposable(s.Value) || file.Conditional(s.Node, p.At, p.Config) ||
			c.At != c.Set && !file.Contains(s.Value, c.At) || !r.Agree(options, r.setAt(option, c.Set)) {
			return Flaws{}, false
		}
		flaws.Written, places = append(flaws.Written, Written{option, s}), append(places, c.Set)
	}
	unforeseen := func(at source.Position) bool { return r.hasUnseenSetting(file, at, touches, options) }
	return flaws, !slices.ContainsFunc(places, unforeseen) && !file.OtherBuildsMention(r.telltales(options)...) && !r.optionsVary(file, options)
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
func (r Repair) SendsVary(sends []*model.Send) bool {
	var places []source.Position
	for _, s := range sends {
		places = append(append(places, s.At, s.Message, s.Key.At, s.Key.Returned), s.Callers...)
	}
	file := r.Files.Open(r.At, edit.NoLibrary)
	return file == nil || file.VariesByBuild(places...)
}

// IsLent reports whether the configuration in a variable, which may be nil, can reach a client that the model does not tie to it.
func (r Repair) IsLent(file *edit.File, variable ast.Expr) bool {
	var calls []source.Position
	for _, p := range append([]*model.Producer{r.Producer}, r.SameConfig()...) {
		calls = append(calls, p.Callers...)
	}
	return variable != nil && file.IsLent(variable, calls)
}

// telltales returns words of which code must have one to bear on the fix.
func (r Repair) telltales(options []string) []string {
	var words []string
	for _, option := range options {
		words = append(words, option[strings.LastIndexByte(option, '.')+1:])
	}
	if r.Remedy == model.RouteByKey {
		words = append(words, "Key", "Value") // of a message, which may lack the first
	}
	return words
}

// hasUnseenSetting reports whether the declaration at a position has code for one of the
// options that has no effect in this program. It may well have one for another caller.
func (r Repair) hasUnseenSetting(file *edit.File, at source.Position, touches func(edit.Setting, string) bool, options []string) bool {
	if !at.IsValid() {
		return false
	}
	if file = file.Other(at); file == nil {
		return true
	}
	for _, s := range file.Settings(file.Declaration(at)) {
		for _, option := range options {
			if touches(s, option) && len(r.setAt(option, file.Position(s.Node))) == 0 {
				return true
			}
		}
	}
	return false
}

// Agree reports whether the producers that an edit also affects get the options from the same code, so that it suits them too.
func (r Repair) Agree(options []string, affected []*model.Producer) bool {
	return !slices.ContainsFunc(affected, func(other *model.Producer) bool {
		return slices.ContainsFunc(options, func(name string) bool { return !slices.Equal(other.Option(name), r.Producer.Option(name)) })
	})
}

// OwnsConfig reports whether adding to the configuration where it is made
// reaches only producers of this program, and suits each of them.
func (r Repair) OwnsConfig(file *edit.File, config ast.Expr, options ...string) bool {
	if !r.Agree(options, r.SameConfig()) {
		return false
	}
	decl := file.Declaration(r.Producer.Config)
	if file.Contains(decl, r.Producer.At) || !file.MayLeave(config) {
		return true
	}
	sharers := map[source.Position]bool{}
	for _, other := range r.SameConfig() {
		sharers[other.At] = true
	}
	// A helper with more callers than producers also serves consumers.
	fn, isFunc := decl.(*ast.FuncDecl)
	return !file.IsPublic(decl) && (!isFunc || file.Mentions(fn.Name.Name) <= len(sharers))
}

// TakesOptions reports whether other packages can add settings of their own in
// the functions that make the producer and its configuration, or at the given places.
func (r Repair) TakesOptions(file *edit.File, places ...source.Position) bool {
	return slices.ContainsFunc(append(places, r.Producer.At, r.Producer.Config), func(at source.Position) bool {
		other := file.Other(at)
		return other != nil && other.TakesOptions(other.Declaration(at))
	})
}
