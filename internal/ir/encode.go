package ir

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/directive"
	"github.com/kafkalint/kafkalint/internal/source"
)

// A summary is a graph with shared and cyclic parts, which encoding/gob cannot
// carry, and go vet moves one between processes for every package. The format
// is private to one build of the program: facts are keyed by the executable.

// funcsPerBlock is how many functions are compressed together, and so are unpacked when one of them is asked for.
// Compression pays because each importer's fact repeats the summary, and few read much of it.
const funcsPerBlock = 64

// Encode returns the bytes of a summary. They are the same for equal summaries.
func Encode(pkg *Package) []byte {
	outline, table := pkg.Contents.Outline(), newWriter()
	e := &encoded{outline: newWriter().write(func(c *codec) { c.outline(outline) })}
	var funcs [][]byte
	for number := range outline.Count {
		fn := pkg.Contents.Func(number)
		funcs = append(funcs, table.part().write(func(c *codec) { c.function(&fn) }))
	}
	var z compressor
	for block := range slices.Chunk(funcs, funcsPerBlock) {
		e.blocks = append(e.blocks, z.compress(newWriter().write(func(c *codec) { list(c, &block, c.bytes) })))
	}
	for _, name := range outline.Types {
		decl := pkg.Contents.TypeDecl(name)
		e.types = append(e.types, table.part().write(func(c *codec) { c.typeDecl(&decl) }))
	}
	e.table = z.compress(table.data)
	return newWriter().write(func(c *codec) { c.pkg(pkg, e) })
}

// Decode returns the summary that Encode made the bytes from. Each part of its Contents is decoded when it is first asked for.
func Decode(data []byte) *Package {
	e := &encoded{}
	pkg := &Package{Contents: &decoder{encoded: e}}
	newReader(data).pkg(pkg, e)
	return pkg
}

// encoded is Contents in parts that can be decoded apart. They share a table of strings, types and symbols.
type encoded struct {
	outline, table []byte
	blocks, types  [][]byte
}

// decoder is Contents that is not safe for concurrent use.
type decoder struct {
	encoded *encoded
	outline *Outline
	table   *codec
	blocks  map[int][][]byte
	funcs   map[int]*Func
	types   map[string]*TypeDecl
}

func (d *decoder) Outline() *Outline {
	if d.outline == nil {
		d.outline, d.blocks, d.funcs, d.types = &Outline{}, map[int][][]byte{}, map[int]*Func{}, map[string]*TypeDecl{}
		newReader(d.encoded.outline).outline(d.outline)
	}
	return d.outline
}

func (d *decoder) Func(number int) *Func {
	fn, ok := d.funcs[number]
	if !ok {
		d.reader(d.block(number / funcsPerBlock)[number%funcsPerBlock]).function(&fn)
		d.funcs[number] = fn
	}
	return fn
}

// block returns the encoded functions of a block.
func (d *decoder) block(i int) [][]byte {
	d.Outline()
	funcs, ok := d.blocks[i]
	if !ok {
		c := newReader(decompress(d.encoded.blocks[i]))
		list(c, &funcs, c.bytes)
		d.blocks[i] = funcs
	}
	return funcs
}

func (d *decoder) TypeDecl(name string) *TypeDecl {
	decl, ok := d.types[name]
	if !ok {
		i, _ := slices.BinarySearch(d.Outline().Types, name)
		d.reader(d.encoded.types[i]).typeDecl(&decl)
		d.types[name] = decl
	}
	return decl
}

func (d *decoder) reader(data []byte) *codec {
	if d.table == nil {
		d.Outline()
		d.table = newReader(decompress(d.encoded.table))
		d.table.readTable()
	}
	return &codec{reading: true, data: data, table: d.table}
}

func (c *codec) pkg(p *Package, e *encoded) {
	c.string(&p.Path)
	c.string(&p.Name)
	number(c, &p.Role)
	list(c, &p.Imports, c.string)
	c.bytes(&e.outline)
	c.bytes(&e.table)
	list(c, &e.blocks, c.bytes)
	list(c, &e.types, c.bytes)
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

func (c *codec) outline(o *Outline) {
	integer := func(n *int) { number(c, n) }
	integer(&o.Count)
	sorted(c, &o.Declares, integer)
	sorted(c, &o.Mentions, func(numbers *[]int) { list(c, numbers, integer) })
	sorted(c, &o.Implies, func(names *[]string) { list(c, names, c.string) })
	list(c, &o.Types, c.string)
	list(c, &o.Files, func(f *File) {
		c.string(&f.Name)
		list(c, &f.Imports, c.string)
		integer(&f.First)
		integer(&f.End)
	})
}

func (c *codec) typeDecl(pointer **TypeDecl) {
	optional(c, pointer, func(decl *TypeDecl) {
		c.typ(&decl.Type)
		number(c, &decl.Constants)
		list(c, &decl.Methods, c.string)
		list(c, &decl.ByPointer, c.string)
		list(c, &decl.Fields, c.string)
		list(c, &decl.Embeds, c.string)
		list(c, &decl.Promoted, func(p *Promotion) {
			c.string(&p.Method)
			c.node(&p.Field)
		})
	})
}

func (c *codec) position(p *source.Position) {
	c.string(&p.File)
	number(c, &p.Line)
	number(c, &p.Column)
	number(c, &p.Class)
	c.extent(&p.Extent)
}

// nextLine carries a node's line as the step from the last node's, which compresses far better.
func (c *codec) nextLine(line *int32) {
	step := *line - c.line
	number(c, &step)
	if c.line += step; c.reading {
		*line = c.line
	}
}

func (c *codec) extent(e *source.Extent) {
	number(c, &e.Lines)
	number(c, &e.Column)
}

func (c *codec) function(pointer **Func) {
	optional(c, pointer, func(f *Func) {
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
		c.flags(&f.Variadic, &f.Literal)
		c.node(&f.Body)
	})
}

func (c *codec) symbol(pointer **Symbol) {
	if c.table != nil {
		tabled(c, pointer, symbolEntry, (*codec).symbol)
		return
	}
	shared(c, pointer, func(s *Symbol) {
		c.string(&s.Pkg)
		c.string(&s.Name)
		c.string(&s.Tag)
		c.position(&s.Decl)
	})
}

func (c *codec) typ(pointer **Type) {
	if c.table != nil {
		tabled(c, pointer, typeEntry, (*codec).typ)
		return
	}
	shared(c, pointer, func(t *Type) {
		number(c, &t.Kind)
		c.string(&t.Pkg)
		c.string(&t.Name)
		list(c, &t.Args, c.typ)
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
	c.nextLine(&n.Line)
	number(c, &n.Column)
	c.extent(&n.Extent)
	number(c, &n.Int)
	c.typ(&n.Type)
	if hasSym {
		c.symbol(&n.Sym)
	}
	if hasText {
		c.string(&n.Text)
	}
	if hasFunc {
		c.function(&n.Func)
	}
	list(c, &n.Kids, c.node)
}
