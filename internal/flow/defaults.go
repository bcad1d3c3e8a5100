package flow

import (
	"reflect"
	"strings"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file knows where run-time settings get their defaults: flags, struct
// tags, the environment and configuration libraries.

// withDefault returns a value that is byDefault unless somebody overrides it with the unknown one.
func (m *machine) withDefault(unknown *value.Atom, byDefault value.Value, strength value.Strength) value.Value {
	byDefault = byDefault.Map(func(a value.Alt) *value.Atom {
		marked := *a.Atom
		marked.Fallback = true
		return &marked
	})
	return value.Either(m.heap.Ask(unknown, "overridden", false, strength), byDefault, value.Of(unknown))
}

// unknownField returns a field of a struct that is filled in at run time.
func (m *machine) unknownField(whole *value.Atom, field *ir.Symbol, t *ir.Type) value.Value {
	part := m.heap.Part(whole, field.Name, t)
	part.Opaque.FromClient = m.index.clients[field.Pkg] != nil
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
		if a := parse(spelling, t, whole.Origin); a != nil {
			return m.withDefault(part, value.Of(a), value.Declared)
		}
	}
	if v := m.settings[part.Opaque.Path]; v != nil && m.index.clients[field.Pkg] == nil && decodesSettings(whole.Origin) {
		return m.withSetting(part, v)
	}
	return value.Of(part)
}

// decodesSettings reports whether the call at o fills a struct from a configuration library's keys.
func decodesSettings(o value.Origin) bool {
	return o.Node != nil && o.Node.Op == ir.Call && isConfigLibrary(symbolOf(o.Node.Kids[0]).Pkg)
}

func isConfigLibrary(pkg string) bool {
	switch packageName(pkg) {
	case "viper", "koanf", "pflag", "cli":
		return true
	}
	return false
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

// setting returns the run-time value that goes by a name.
func (m *machine) setting(kind string, name value.Value, t *ir.Type, at value.Origin) *value.Atom {
	known, ok := name.Constant()
	if !ok {
		a := m.derive(name, t, at)
		a.Opaque.Setting = true
		return a
	}
	a := m.variables[kind+known.Text]
	if a == nil {
		a = m.heap.Unknown(t, at)
		a.Opaque.Name, a.Opaque.Setting = known.Text, true
		m.variables[kind+known.Text] = a
	}
	out := a.Retyped(t)
	out.Origin = at
	return out
}

// withSetting gives a setting the default that a library was told, if it is of the setting's type or spells one.
func (m *machine) withSetting(setting *value.Atom, byDefault value.Value) value.Value {
	var converted value.Value
	for _, a := range byDefault {
		if spelling, ok := printed(a.Atom); ok {
			if a.Atom = parse(spelling, setting.Type, a.Origin); a.Atom == nil {
				return value.Of(setting)
			}
		}
		converted = append(converted, a)
	}
	return m.withDefault(setting, converted, value.Declared).Current()
}

// defineFlag handles the functions of packages flag and pflag that define a flag.
func (m *machine) defineFlag(name string, args []value.Value, t *ir.Type, at value.Origin) (value.Value, bool) {
	if (name == "Var" || name == "VarP") && len(args) > 0 { // what the variable holds now is the default
		for _, p := range args[0] {
			if cell := m.heap.Pointee(p.Atom); cell != nil && cell.Value().All(isConst) {
				m.heap.Store(cell, m.withDefault(m.setting("-", args[1], cell.Type, at), cell.Value(), value.Declared))
				return args[0], true
			}
		}
	}
	if !hasPrefix(name, "String", "Bool", "Int", "Uint", "Duration") || len(args) < 3 || strings.Contains(name, "Func") {
		return nil, false
	}
	pointer, byDefault := args[0], args[len(args)-2]
	if strings.Contains(name, "Var") {
		args = args[1:]
	} else {
		pointer = value.Of(pointerTo(m.heap.NewCell(t.Deref(), nil), at))
	}
	m.setDefault(args[0], byDefault)
	for _, p := range pointer {
		if cell := m.heap.Pointee(p.Atom); cell != nil {
			m.heap.Store(cell, m.withDefault(m.setting("-", args[0], cell.Type, at), byDefault, value.Declared))
		}
	}
	return pointer, true
}

func (m *machine) setDefault(key, v value.Value) {
	if name, ok := key.Constant(); ok {
		m.settings[strings.ToLower(name.Text)] = v
	}
}

// flagLiteral handles flags that are defined by a struct, as urfave/cli's are.
func (m *machine) flagLiteral(o *value.Object) {
	name, byDefault := o.Lookup("Name"), o.Lookup("Value")
	if name == nil || byDefault == nil || !strings.HasSuffix(o.Type.Name, "Flag") && o.Type.Name != "FlagBase" || !isConfigLibrary(o.Type.Pkg) {
		return
	}
	if destination := o.Lookup("Destination"); destination != nil {
		m.defineFlag("StringVar", []value.Value{destination.Value(), name.Value(), byDefault.Value(), nil}, ir.Invalid, o.Origin)
	}
	m.setDefault(name.Value(), byDefault.Value())
}

// configure handles the calls that read settings or give them defaults.
func (m *machine) configure(sym *ir.Symbol, args []value.Value, at value.Origin, t *ir.Type) ([]value.Value, bool) {
	name, pkg, result := sym.Base(), packageName(sym.Pkg), firstResult(t)
	if pkg == "flag" || pkg == "pflag" {
		if pointer, ok := m.defineFlag(name, args, result, at); ok {
			return []value.Value{pointer}, true
		}
	}
	scalar := result.Kind == reflect.String || result.Kind == reflect.Bool || result.IsInteger()
	switch {
	case len(args) == 0 || args[0][0].Type.Kind != reflect.String:
	case sym.Pkg == "os" && (name == "Getenv" || name == "LookupEnv"):
		variable := m.setting("$", args[0], result, at)
		return []value.Value{value.Of(variable), not(m.isEmpty(value.Alt{Atom: variable}, at))}, true
	case isConfigLibrary(sym.Pkg) && (name == "SetDefault" || name == "Set") && len(args) == 2:
		m.setDefault(args[0], args[1])
		return nil, true
	case isConfigLibrary(sym.Pkg) && name == "UnmarshalKey" && len(args) > 1:
		cause := m.cause(false, at)
		if key, ok := args[0].Constant(); ok {
			cause.Opaque.Path = key.Text
		}
		m.overwriteWith(args[1], cause, true, 0)
		return nil, true
	case isConfigLibrary(sym.Pkg) && scalar && len(args) == 1:
		setting := m.setting("-", args[0], result, at)
		if byDefault := m.settings[strings.ToLower(setting.Opaque.Name)]; byDefault != nil {
			return []value.Value{m.withSetting(setting, byDefault)}, true
		}
		return []value.Value{value.Of(setting)}, true
	case scalar && len(args) == 2 && strings.Contains(strings.ToLower(pkg+name), "env") && args[1][0].Type.Kind == result.Kind:
		return []value.Value{m.withDefault(m.setting("$", args[0], result, at), args[1], value.Declared).Current()}, true
	}
	return nil, false
}
