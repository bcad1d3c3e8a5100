package ir

import (
	"encoding/binary"
	"maps"
	"slices"
)

// codec reads or writes, so that each layout is described once.
type codec struct {
	reading bool
	data    []byte
	line    int32 // of the last node

	// Strings, types and symbols are written once, and then referred to by number.
	numbers       map[any]int
	stringNumbers map[string]int
	objects       []any
	strings       []string
	table         *codec // if set, they are written there instead
}

func newReader(data []byte) *codec { return &codec{reading: true, data: data} }

func newWriter() *codec { return &codec{numbers: map[any]int{}, stringNumbers: map[string]int{}} }

// part returns a writer that uses c as its table.
func (c *codec) part() *codec { return &codec{table: c} }

func (c *codec) write(layout func(*codec)) []byte {
	layout(c)
	return c.data
}

func number[T ~int | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16](c *codec, n *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*n))
		return
	}
	read, size := binary.Varint(c.data)
	*n, c.data = T(read), c.data[size:]
}

// flags carries a few booleans in one number.
func (c *codec) flags(flags ...*bool) {
	bits := 0
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	number(c, &bits)
	for i := 0; c.reading && i < len(flags); i++ {
		*flags[i] = bits>>i&1 == 1
	}
}

func list[T any](c *codec, items *[]T, each func(*T)) {
	count := len(*items)
	number(c, &count)
	if c.reading && count > 0 {
		*items = make([]T, count)
	}
	for i := range *items {
		each(&(*items)[i])
	}
}

// sorted carries a map, in the order of its keys.
func sorted[V any](c *codec, m *map[string]V, each func(*V)) {
	keys := slices.Sorted(maps.Keys(*m))
	list(c, &keys, c.string)
	if c.reading && len(keys) > 0 {
		*m = make(map[string]V, len(keys))
	}
	var value V
	for _, key := range keys {
		value = (*m)[key]
		if each(&value); c.reading {
			(*m)[key] = value
		}
	}
}

// bytes carries data that is read without being copied.
func (c *codec) bytes(data *[]byte) {
	size := len(*data)
	if number(c, &size); c.reading {
		*data, c.data = c.data[:size], c.data[size:]
	} else {
		c.data = append(c.data, *data...)
	}
}

func (c *codec) string(s *string) {
	if c.table != nil {
		c.tabledString(s)
		return
	}
	ref := c.stringNumbers[*s] // a new string is given as its length, negated
	if ref == 0 {
		ref = -len(*s)
	}
	number(c, &ref)
	switch {
	case ref == 0:
	case c.reading && ref > 0:
		*s = c.strings[ref-1]
	case c.reading:
		*s, c.data = string(c.data[:-ref]), c.data[-ref:]
		c.strings = append(c.strings, *s)
	case ref < 0:
		c.data = append(c.data, *s...)
		c.stringNumbers[*s] = len(c.stringNumbers) + 1
	}
}

// shared carries a pointer, which may be nil, and calls fields the first time that it is seen.
func shared[T any](c *codec, pointer **T, fields func(*T)) {
	const isNew = -1
	ref := 0
	if *pointer != nil {
		if ref = c.numbers[*pointer]; ref == 0 {
			ref, c.numbers[*pointer] = isNew, len(c.numbers)+1
		}
	}
	number(c, &ref)
	if c.reading && ref == isNew {
		*pointer = new(T)
		c.objects = append(c.objects, *pointer)
	} else if c.reading && ref > 0 {
		*pointer = c.objects[ref-1].(*T)
	}
	if ref == isNew {
		fields(*pointer)
	}
}

// optional carries a pointer, which may be nil, that nothing else holds.
func optional[T any](c *codec, pointer **T, fields func(*T)) {
	present := *pointer != nil
	if c.flags(&present); present && c.reading {
		*pointer = new(T)
	}
	if present {
		fields(*pointer)
	}
}

// The kinds of entry in a table.
const (
	stringEntry = iota
	typeEntry
	symbolEntry
)

func (c *codec) readTable() {
	for len(c.data) > 0 {
		var kind int
		switch number(c, &kind); kind {
		case stringEntry:
			c.string(new(string))
		case typeEntry:
			c.typ(new(*Type))
		case symbolEntry:
			c.symbol(new(*Symbol))
		}
	}
}

// tabledString carries the number of a string in the table, to which it adds a new one.
func (c *codec) tabledString(s *string) {
	t, ref := c.table, 0
	if !c.reading && *s != "" {
		if ref = t.stringNumbers[*s]; ref == 0 {
			number(t, new(stringEntry))
			t.string(s)
			ref = t.stringNumbers[*s]
		}
	}
	if number(c, &ref); c.reading && ref > 0 {
		*s = t.strings[ref-1]
	}
}

// tabled is tabledString for a pointer, which may be nil.
func tabled[T any](c *codec, pointer **T, kind int, define func(*codec, **T)) {
	t, ref := c.table, 0
	if *pointer != nil {
		if ref = t.numbers[*pointer]; ref == 0 {
			number(t, &kind)
			define(t, pointer)
			ref = t.numbers[*pointer]
		}
	}
	if number(c, &ref); c.reading && ref > 0 {
		*pointer = t.objects[ref-1].(*T)
	}
}
