package stdlib

import (
	"reflect"
	"strings"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/flow/callgraph"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file knows where run-time settings get their defaults: flags, struct
// tags, the environment and configuration libraries.

// UnknownField returns a field of a struct that is filled in at run time.
func (l *Library) UnknownField(whole *value.Atom, field *ir.Symbol, t *ir.Type) value.Value {
	part := l.Heap.Part(whole, field.Name, t)
	part.Opaque.FromClient = l.Graph.Client(field.Pkg) != nil
	tag := reflect.StructTag(field.Tag)
	key, _, _ := strings.Cut(firstTag(tag, "mapstructure", "koanf"), ",")
	if key == "" {
		key = field.Name
	}
	part.Opaque.Path = strings.ToLower(strings.TrimPrefix(whole.Opaque.Path+"."+key, "."))
	if name, _, _ := strings.Cut(firstTag(tag, "env", "envconfig", "long", "flag"), ","); name != "" {
		part.Opaque.Name, part.Opaque.Setting = name, true
	} else if name, _, _ := strings.Cut(firstTag(tag, "mapstructure", "koanf", "yaml", "toml"), ","); name != "-" {
		part.Opaque.Name = name
	}
	if spelling, ok := tagDefault(tag); ok {
		if a := calc.Parse(spelling, t, whole.Origin); a != nil {
			return l.WithDefault(part, value.Of(a), value.Declared)
		}
	}
	if l.Graph.Client(field.Pkg) == nil && t.Kind != reflect.Struct && decodesSettings(whole.Origin) {
		return l.withSetting(part, part.Opaque.Path, nil)
	}
	return value.Of(part)
}

// decodesSettings reports whether the call at o fills a struct from a configuration library's keys.
func decodesSettings(o value.Origin) bool {
	return known.Of(callgraph.Called(o.Node)).Has(known.Settings)
}

func firstTag(tag reflect.StructTag, keys ...string) string {
	for _, key := range keys {
		if text := tag.Get(key); text != "" {
			return text
		}
	}
	return ""
}

func tagDefault(tag reflect.StructTag) (string, bool) {
	if text := firstTag(tag, "default", "envDefault", "env-default", "defaultValue", "def"); text != "" {
		return text, true
	}
	for _, key := range []string{"env", "conf", "envconfig", "json", "kong"} {
		for option := range strings.SplitSeq(tag.Get(key), ",") {
			if rest, ok := strings.CutPrefix(strings.TrimSpace(option), "default"); ok && hasPrefix(rest, "=", ":") {
				return strings.Trim(rest[1:], "'"), true
			}
		}
	}
	return "", false
}

// The kinds of setting. Flags share their names with the keys of configuration libraries, which are often bound to them.
const (
	flagOrKey           = "-"
	environmentVariable = "$"
)

// setting returns the run-time value of a kind that goes by a name: the same one each time.
func (l *Library) setting(kind string, name value.Value, t *ir.Type, at value.Origin) *value.Atom {
	constant, ok := name.Constant()
	if !ok {
		a := l.Derive(name, t, at)
		a.Opaque.Setting = true
		return a
	}
	a := l.variables[kind+constant.Text]
	if a == nil {
		a = l.Heap.Unknown(t, at)
		a.Opaque.Name, a.Opaque.Setting = constant.Text, true
		l.variables[kind+constant.Text] = a
	}
	out := a.Retyped(t)
	out.Origin = at
	return out
}

// defineFlag handles the functions of packages flag and pflag that define a flag.
func (l *Library) defineFlag(name string, args []value.Value, in *value.Opaque, t *ir.Type, at value.Origin) (value.Value, bool) {
	if (name == "Var" || name == "VarP") && len(args) > 0 { // what the variable holds now is the default
		for _, p := range args[0] {
			if cell := l.Heap.Pointee(p.Atom); cell != nil && cell.Value().All(calc.IsConst) {
				l.host.Store(cell, l.WithDefault(l.setting(flagOrKey, args[1], cell.Type, at), cell.Value(), value.Declared))
				return args[0], true
			}
		}
	}
	if !hasPrefix(name, "String", "Bool", "Int", "Uint", "Duration") || len(args) < 3 || strings.Contains(name, "Func") {
		return nil, false
	}
	pointer, byDefault := args[0], args[len(args)-2] // ([pointer,] name, [shorthand,] default, usage)
	if strings.Contains(name, "Var") {
		args = args[1:]
	} else {
		pointer = value.Of(calc.PointerTo(l.Heap.NewCell(t.Deref(), nil), at))
	}
	l.setDefault(args[0], declared{value: byDefault, in: in, ofFlag: true})
	for _, p := range pointer {
		if cell := l.Heap.Pointee(p.Atom); cell != nil {
			l.host.Store(cell, l.WithDefault(l.setting(flagOrKey, args[0], cell.Type, at), byDefault, value.Declared))
		}
	}
	return pointer, true
}

// FlagLiteral handles flags that are defined by a struct, as urfave/cli's are.
func (l *Library) FlagLiteral(o *value.Object) {
	name, byDefault := o.Lookup("Name"), o.Lookup("Value")
	if name == nil || !known.Of(o.Type.Ref()).Has(known.Flags) {
		return
	}
	destination := o.Lookup("Destination")
	switch {
	case destination != nil && byDefault != nil:
		l.defineFlag("StringVar", []value.Value{destination.Value(), name.Value(), byDefault.Value(), nil}, nil, ir.Invalid, o.Origin)
	case destination != nil:
		l.host.Decode(destination.Value(), l.Heap.Unknown(ir.Invalid, o.Origin))
	case byDefault != nil:
		l.setDefault(name.Value(), declared{value: byDefault.Value(), ofFlag: true})
	}
}

// configure handles the calls that read settings or give them defaults.
func (l *Library) configure(c Call) ([]value.Value, bool) {
	name, args, result := c.Func.Base(), c.Args, c.result()
	if c.Traits.Has(known.Flags) {
		if pointer, ok := l.defineFlag(name, args, registryOf(c), result, c.At); ok {
			return []value.Value{pointer}, true
		}
	}
	scalar := result.Kind == reflect.String || result.Kind == reflect.Bool || result.IsInteger()
	switch {
	case len(args) == 0 || args[0][0].Type.Kind != reflect.String:
	case c.Traits.Has(known.Environment):
		variable := l.setting(environmentVariable, args[0], result, c.At)
		if len(args) == 2 {
			return []value.Value{l.WithDefault(variable, args[1], value.Declared).Current()}, true
		}
		return []value.Value{value.Of(variable), calc.Not(l.IsEmpty(value.Alt{Atom: variable}, c.At))}, true
	case !c.Traits.Has(known.Settings):
	case (name == "SetDefault" || name == "Set") && len(args) == 2:
		l.setDefault(args[0], declared{value: args[1], in: registryOf(c), overrides: name == "Set"})
		return nil, true
	case name == "Sub" || name == "Cut": // its keys are not those of the whole
		part := l.Heap.Unknown(result, c.At)
		part.Opaque.Call = &ir.Symbol{Ref: c.Func}
		return []value.Value{value.Of(part)}, true
	case name == "UnmarshalKey" && len(args) > 1:
		whole := l.Heap.Unknown(ir.Invalid, c.At)
		if key, ok := args[0].Constant(); ok {
			whole.Opaque.Path = key.Text
		}
		l.host.Decode(args[1], whole)
		return nil, true
	case scalar && len(args) == 1:
		setting := l.setting(flagOrKey, args[0], result, c.At)
		if c.Recv.Atom != nil { // which registry is it?
			setting.Opaque.Questions = value.Also(setting.Opaque.Questions, value.Optionally(value.Of(c.Recv.Atom).Questions())...)
		}
		return []value.Value{l.withSetting(setting, setting.Opaque.Name, registryOf(c))}, true
	}
	return nil, false
}
