package library

import (
	"go/token"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

// method makes a native of a function that takes the variable that its first argument points to.
func method(do func(m *eval.Machine, self *eval.Value, args []eval.Value) eval.Value) eval.Native {
	return func(m *eval.Machine, args []eval.Value) eval.Value { return do(m, m.Deref(args[0]), args[1:]) }
}

func syncNatives() natives {
	lock := method(func(m *eval.Machine, self *eval.Value, _ []eval.Value) eval.Value {
		m.Lock(self)
		return eval.Bool(true)
	})
	unlock := method(func(m *eval.Machine, self *eval.Value, _ []eval.Value) eval.Value {
		m.Unlock(self)
		return eval.Value{}
	})
	table := natives{
		"Mutex.Lock": lock, "Mutex.TryLock": lock, "Mutex.Unlock": unlock,
		"RWMutex.Lock": lock, "RWMutex.TryLock": lock, "RWMutex.Unlock": unlock,
		// A read lock does not keep others from writing under the same.
		"RWMutex.RLock": eval.Returns(eval.Value{}), "RWMutex.RUnlock": eval.Returns(eval.Value{}),
		"Once.Do": method(func(m *eval.Machine, self *eval.Value, args []eval.Value) eval.Value {
			if done := m.Field(self, "done"); !m.Truth(*done) {
				*done = eval.Bool(true)
				m.Call(args[0])
			}
			return eval.Value{}
		}),
		"OnceFunc": once, "OnceValue": once, "OnceValues": once,
		"Pool.Get": method(poolGet),
		"Pool.Put": method(func(m *eval.Machine, self *eval.Value, args []eval.Value) eval.Value {
			*m.Field(self, "idle") = args[0]
			return eval.Value{}
		}),
	}
	addSyncMap(table)
	return table
}

func once(_ *eval.Machine, args []eval.Value) eval.Value {
	var result *eval.Value
	return eval.Func(func(m *eval.Machine, _ []eval.Value) eval.Value {
		if result == nil {
			result = new(m.Call(args[0]))
		}
		return *result
	})
}

// poolGet hands back what was last put, unless that may be in use by another goroutine.
func poolGet(m *eval.Machine, self *eval.Value, _ []eval.Value) eval.Value {
	idle, create := m.Field(self, "idle"), *m.Field(self, "New")
	item := *idle
	*idle = eval.Value{}
	switch {
	case !item.IsNil() && !m.Concurrent():
		return item
	case create.IsNil():
		return eval.Value{}
	}
	return m.Call(create)
}

func addSyncMap(table natives) {
	add := func(name string, do func(m *eval.Machine, entries eval.Value, args []eval.Value) eval.Value) {
		table["Map."+name] = method(func(m *eval.Machine, self *eval.Value, args []eval.Value) eval.Value {
			entries := m.Field(self, "entries")
			if entries.IsNil() {
				*entries = m.Map()
			}
			return do(m, *entries, args)
		})
	}
	add("Load", func(m *eval.Machine, entries eval.Value, args []eval.Value) eval.Value {
		return eval.Tuple(m.Lookup(entries, args[0]))
	})
	add("Store", func(m *eval.Machine, entries eval.Value, args []eval.Value) eval.Value {
		m.Insert(entries, args[0], args[1])
		return eval.Value{}
	})
	add("Delete", func(m *eval.Machine, entries eval.Value, args []eval.Value) eval.Value {
		m.Delete(entries, args[0])
		return eval.Value{}
	})
	add("LoadOrStore", func(m *eval.Machine, entries eval.Value, args []eval.Value) eval.Value {
		v, found := m.Lookup(entries, args[0])
		if found.Known() && !m.Truth(found) {
			m.Insert(entries, args[0], args[1])
			v = args[1]
		}
		return eval.Tuple(v, found)
	})
}

// atomicNatives writes variables directly, since an atomic write is no race.
func atomicNatives() natives {
	operations := map[string]func(m *eval.Machine, cell *eval.Value, args []eval.Value) eval.Value{
		"Load": func(_ *eval.Machine, cell *eval.Value, _ []eval.Value) eval.Value { return *cell },
		"Add": func(m *eval.Machine, cell *eval.Value, args []eval.Value) eval.Value {
			*cell = m.Arithmetic(token.ADD, args[0], *cell)
			return *cell
		},
		"Store": swap, "Swap": swap,
		"CompareAndSwap": func(m *eval.Machine, cell *eval.Value, args []eval.Value) eval.Value {
			equal := m.Equal(args[0], *cell)
			if m.Truth(equal) {
				*cell = args[1]
			}
			return equal
		},
	}
	table := natives{}
	for name, operation := range operations {
		for _, typeName := range []string{"Int32", "Int64", "Uint32", "Uint64", "Uintptr", "Bool", "Pointer", "Value"} {
			table[name+typeName] = method(operation)
			table[typeName+"."+name] = method(func(m *eval.Machine, self *eval.Value, args []eval.Value) eval.Value {
				return operation(m, m.Field(self, "v"), args)
			})
		}
	}
	return table
}

func swap(_ *eval.Machine, cell *eval.Value, args []eval.Value) (old eval.Value) {
	old, *cell = *cell, args[0]
	return old
}
