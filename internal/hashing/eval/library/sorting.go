package library

import (
	"slices"
	"sort"

	"github.com/kafkalint/kafkalint/internal/hashing/eval"
)

// The real algorithms do the sorting, so equal elements end up as they would in the program.

// elements returns the elements of a slice, with their type. They must all be known.
func elements(m *eval.Machine, list eval.Value) []eval.Value {
	elems := m.Need(list).Elems()
	m.Spend(len(elems))
	for i, elem := range elems {
		elems[i] = m.Need(elem).As(list.Type.Elem)
	}
	return elems
}

func sortOrdered(m *eval.Machine, args []eval.Value) eval.Value {
	slices.SortFunc(elements(m, args[0]), func(a, b eval.Value) int {
		m.Spend(1)
		return m.Order(a, b)
	})
	return eval.Value{}
}

// search returns where the second argument belongs in the first, and whether it is there.
func search(m *eval.Machine, args []eval.Value) eval.Value {
	i, found := slices.BinarySearchFunc(args[0].Elems(), args[1], func(elem, sought eval.Value) int {
		return -m.Order(sought, m.Need(elem))
	})
	return eval.Tuple(eval.Int(int64(i)).With(args[1].Marks), eval.Bool(found))
}

func indexOf(m *eval.Machine, args []eval.Value) eval.Value {
	m.Spend(len(args[0].Elems()))
	return eval.Int(int64(slices.IndexFunc(args[0].Elems(), func(elem eval.Value) bool {
		m.Compared(args[1], elem)
		return m.Truth(m.Equal(args[1], elem))
	})))
}

func slicesNatives() natives {
	sortBy := func(algorithm func([]eval.Value, func(a, b eval.Value) int)) eval.Native {
		return func(m *eval.Machine, args []eval.Value) eval.Value {
			algorithm(elements(m, args[0]), func(a, b eval.Value) int {
				return int(m.Need(m.Call(args[1], m.Clone(a), m.Clone(b))).Int())
			})
			return eval.Value{}
		}
	}
	table := natives{
		"Sort": sortOrdered, "SortFunc": sortBy(slices.SortFunc), "SortStableFunc": sortBy(slices.SortStableFunc),
		"BinarySearch": known(search), "Index": known(indexOf),
		"Contains": known(func(m *eval.Machine, args []eval.Value) eval.Value { return eval.Bool(indexOf(m, args).Int() >= 0) }),
		"Clone": known(func(m *eval.Machine, args []eval.Value) eval.Value {
			if args[0].IsNil() {
				return args[0]
			}
			return m.Append(eval.Slice([]eval.Value{}), args[0])
		}),
		"Reverse": func(m *eval.Machine, args []eval.Value) eval.Value {
			slices.Reverse(elements(m, args[0]))
			return eval.Value{}
		},
	}
	addSliceIterators(table)
	return table
}

func cmpNatives() natives {
	return natives{
		"Compare": known(func(m *eval.Machine, args []eval.Value) eval.Value {
			return eval.Derive(eval.Int(int64(m.Order(args[0], args[1]))), args...)
		}),
		"Or": known(func(m *eval.Machine, args []eval.Value) eval.Value {
			for _, v := range args[0].Elems() {
				if !m.Truth(m.Equal(v, eval.Value{})) {
					return v
				}
			}
			return eval.Value{}
		}),
	}
}

func sortNatives() natives {
	sortSlice := func(algorithm func(any, func(i, j int) bool)) eval.Native {
		return func(m *eval.Machine, args []eval.Value) eval.Value {
			algorithm(elements(m, args[0]), func(i, j int) bool { return m.Truth(m.Call(args[1], ints(i, j)...)) })
			return eval.Value{}
		}
	}
	position := known(func(m *eval.Machine, args []eval.Value) eval.Value { return search(m, args).Result(0) })
	return natives{
		"Ints": sortOrdered, "Strings": sortOrdered, "Slice": sortSlice(sort.Slice), "SliceStable": sortSlice(sort.SliceStable),
		"SearchInts": position, "SearchStrings": position,
		"Search": known(func(m *eval.Machine, args []eval.Value) eval.Value {
			return eval.Int(int64(sort.Search(int(args[0].Int()), func(i int) bool { return m.Truth(m.Call(args[1], ints(i)...)) })))
		}),
		"Sort": func(m *eval.Machine, args []eval.Value) eval.Value {
			sort.Sort(sortable{m, args[0]})
			return eval.Value{}
		},
	}
}

func ints(numbers ...int) []eval.Value {
	values := make([]eval.Value, len(numbers))
	for i, n := range numbers {
		values[i] = eval.Int(int64(n))
	}
	return values
}

// sortable is the program's sort.Interface.
type sortable struct {
	m    *eval.Machine
	data eval.Value
}

func (s sortable) Len() int { return int(s.m.Need(s.m.CallMethod(s.data, "Len")).Int()) }
func (s sortable) Less(i, j int) bool {
	return s.m.Truth(s.m.CallMethod(s.data, "Less", ints(i, j)...))
}
func (s sortable) Swap(i, j int) { s.m.CallMethod(s.data, "Swap", ints(i, j)...) }
