package ir

import (
	"encoding/binary"

	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/source"
)

// A summary is a graph with shared and cyclic parts, which encoding/gob cannot
// carry, and go vet moves one between processes for every package. The format
// is private to one build of the program: facts are keyed by the executable.

// Encode returns the bytes of a summary. They are the same for equal summaries.
func Encode(pkg *Package) []byte {
	c := &codec{numbers: map[any]int{}, stringNumbers: map[string]int{}}
	c.pkg(pkg)
	return c.data
}

// Decode returns the summary that Encode made the bytes from.
func Decode(data []byte) *Package {
	pkg := &Package{}
	(&codec{data: data, reading: true}).pkg(pkg)
	return pkg
}

// codec reads or writes, so that each layout is described once.
type codec struct {
	reading bool
	data    []byte

	// Strings, types and symbols are written once, and then referred to by number.
	numbers       map[any]int
	stringNumbers map[string]int
	objects       []any
	strings       []string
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

func (c *codec) string(s *string) {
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

func (c *codec) pkg(p *Package) {
	c.string(&p.Path)
	c.string(&p.Name)
	number(c, &p.Role)
	list(c, &p.Funcs, c.function)
	list(c, &p.Inits, c.function)
	list(c, &p.Types, func(decl **TypeDecl) {
		shared(c, decl, func(decl *TypeDecl) {
			c.typ(&decl.Type)
			number(c, &decl.Constants)
			list(c, &decl.Methods, c.string)
			list(c, &decl.Embeds, c.string)
			list(c, &decl.Promoted, func(p *Promotion) {
				c.string(&p.Method)
				c.node(&p.Field)
			})
		})
	})
	list(c, &p.Directives, func(d *directive.Directive) {
		number(c, &d.Kind)
		c.position(&d.At)
		number(c, &d.First)
		number(c, &d.Last)
		c.string(&d.Hash)
		c.string(&d.Problem)
		list(c, &d.Rules, c.string)
	})
}

func (c *codec) position(p *source.Position) {
	c.string(&p.File)
	number(c, &p.Line)
	number(c, &p.Column)
	number(c, &p.Class)
	c.extent(&p.Extent)
}

func (c *codec) extent(e *source.Extent) {
	number(c, &e.Lines)
	number(c, &e.Column)
}

func (c *codec) function(pointer **Func) {
	shared(c, pointer, func(f *Func) {
		c.string(&f.Pkg)
		c.string(&f.Name)
		c.position(&f.At)
		c.typ(&f.Type)
		c.typ(&f.Recv)
		list(c, &f.Params, c.node)
		list(c, &f.Results, c.node)
		list(c, &f.Free, func(slot *int) { number(c, slot) })
		number(c, &f.Slots)
		list(c, &f.TypeParams, c.string)
		list(c, &f.Sets, c.string)
		number(c, &f.Order)
		c.flags(&f.Variadic, &f.Literal)
		c.node(&f.Body)
	})
}

func (c *codec) typ(pointer **Type) {
	shared(c, pointer, func(t *Type) {
		number(c, &t.Kind)
		c.string(&t.Pkg)
		c.string(&t.Name)
		c.typ(&t.Elem)
		c.typ(&t.Key)
		number(c, &t.Len)
		list(c, &t.Params, c.typ)
		list(c, &t.Results, c.typ)
		list(c, &t.Methods, c.string)
	})
}

func (c *codec) node(pointer **Node) {
	n := *pointer
	present, hasSym, hasText, hasFunc := n != nil, n != nil && n.Sym != nil, n != nil && n.Text != "", n != nil && n.Func != nil
	commaOK := present && n.CommaOK
	c.flags(&present, &hasSym, &hasText, &hasFunc, &commaOK)
	if !present {
		return
	}
	if c.reading {
		n = &Node{CommaOK: commaOK}
		*pointer = n
	}
	number(c, &n.Op)
	number(c, &n.Token)
	number(c, &n.Line)
	number(c, &n.Column)
	c.extent(&n.Extent)
	number(c, &n.Int)
	c.typ(&n.Type)
	if hasSym {
		shared(c, &n.Sym, func(s *Symbol) {
			c.string(&s.Pkg)
			c.string(&s.Name)
			c.string(&s.Tag)
			c.position(&s.Decl)
		})
	}
	if hasText {
		c.string(&n.Text)
	}
	if hasFunc {
		c.function(&n.Func)
	}
	list(c, &n.Kids, c.node)
}
