package stdlib

import (
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/flow/calc"
	"github.com/kafkalint/kafkalint/internal/known"
	"github.com/kafkalint/kafkalint/internal/value"
)

// This file matches the settings that are read by key with the defaults that are given by key.

// declared is a default that a library has been told.
type declared struct {
	value     value.Value
	in        *value.Opaque // the registry of settings; nil if it may be any
	ofFlag    bool
	overrides bool // it outranks the defaults that are given later, as with viper's Set
}

// shared stands for the registry that a library's own functions use.
var shared = &value.Opaque{}

// registryOf returns the registry that a call is about, if it is known where that was made.
func registryOf(c Call) *value.Opaque {
	switch {
	case c.Recv.Atom == nil && !c.Traits.Has(known.Flags):
		return shared
	case c.Recv.Atom == nil || c.Recv.Kind != value.Unknown || c.Recv.Opaque.Call == nil:
		return nil
	case c.Recv.Opaque.Call.Name == "GetViper":
		return shared
	}
	return c.Recv.Opaque
}

func (l *Library) setDefault(key value.Value, d declared) {
	if name, ok := key.Constant(); ok {
		key := strings.ToLower(name.Text)
		if !d.overrides && slices.ContainsFunc(l.defaults[key], func(have declared) bool { return have.overrides && have.in == d.in }) {
			return
		}
		l.defaults[key] = append(l.defaults[key], d)
		l.host.Announce(defaultKey(key))
	}
}

// defaultOf returns the default under a key in a registry, or nil. A flag of that name from elsewhere only counts if the
// registry has none of its own. The second result is false if such flags disagree, as those of several commands may.
func (l *Library) defaultOf(key string, in *value.Opaque) (value.Value, bool) {
	var byFlag value.Value
	agree := true
	for _, d := range slices.Backward(l.defaults[key]) {
		if d.ofFlag && (in == nil || d.in != in) {
			agree = agree && (byFlag == nil || calc.Signature(0, byFlag, 0) == calc.Signature(0, d.value, 0))
			byFlag = d.value
		} else if in == nil || d.in == nil || d.in == in {
			return d.value, true
		}
	}
	return byFlag, agree
}

// defaultKey is where the flow notes who reads and who sets the default of one setting.
type defaultKey string

// withSetting gives a setting the default that a library was told under a key, if it is of the setting's type or spells one.
func (l *Library) withSetting(setting *value.Atom, key string, in *value.Opaque) value.Value {
	key = strings.ToLower(key)
	setting.Opaque.Questions = value.Also(setting.Opaque.Questions, l.host.Pending(value.Question{About: value.Defaults})...)
	l.host.Recall(defaultKey(key), setting.Origin)
	byDefault, agree := l.defaultOf(key, in)
	if !agree { // two reads under this key need not give the same
		own := l.Heap.Unknown(setting.Type, setting.Origin)
		own.Opaque.Name = setting.Opaque.Name
		return value.Of(own)
	}
	var converted value.Value
	for _, a := range byDefault {
		if spelling, ok := calc.Printed(a.Atom); ok {
			if a.Atom = calc.Parse(spelling, setting.Type, a.Origin); a.Atom == nil {
				return value.Of(setting)
			}
		}
		converted = append(converted, a)
	}
	if converted == nil {
		return value.Of(setting)
	}
	return l.WithDefault(setting, converted, value.Declared).Current()
}
