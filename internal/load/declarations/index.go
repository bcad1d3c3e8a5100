package declarations

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/kafkalint/kafkalint/internal/load/abridge"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/load/parallel"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// index finds the declarations of one package by name. Each is parsed when it is first looked up.
type index struct {
	fset       *token.FileSet
	pkg        *golist.Package
	unparsed   map[string][]*chunk // by the names that they may declare
	methods    map[string][]method // by the name of the receiver's type
	constants  []*chunk
	parsed     map[key]*declaration
	directives bool
	redeclares bool
}

// key is the name of a declaration, with its receiver's as written if it is a method.
type key struct{ receiver, name string }

type method struct {
	key
	chunk *chunk
}

// chunk is text that can be parsed alone: one of abridge.Split's declarations, or else a whole file.
type chunk struct {
	file *file
	text string
	line int // zero for a whole file

	parsed    bool
	constants []*declaration
}

// file is the imports of a file.
type file struct {
	name   string
	header string // until it is parsed

	syntax     *ast.File
	imports    map[string]*golist.Package // by their names in the file
	dotImports []*golist.Package
}

// declaration is the least that can be type-checked alone: a function, a
// method, one specification, or a group of constants that count with iota.
type declaration struct {
	file *file
	ast.Decl
}

// HasDirective reports whether src may hold a directive that declares something about a topic.
func HasDirective(src []byte) bool { return bytes.Contains(src, []byte("//kafkalint:")) }

// read indexes a package.
func (c *Config) read(pkg *golist.Package) *index {
	x := &index{fset: c.Fset, pkg: pkg, unparsed: map[string][]*chunk{}, methods: map[string][]method{}, parsed: map[key]*declaration{}}
	var cgo cgoRewriter
	if len(pkg.CgoFiles) > 0 && !c.HasCode(pkg) {
		cgo = cgoRewriter{}
	}
	var directives atomic.Bool
	names := pkg.Files()
	for i, src := range parallel.Map(names, func(name string) (abridged []byte) {
		c.Source(pkg, name, func(src []byte) {
			if abridged = abridge.Source(src); !pkg.Standard && HasDirective(src) {
				directives.Store(true)
			}
		})
		return abridged
	}) {
		x.addFile(&file{name: names[i], header: string(abridge.Header(src))}, src, cgo)
	}
	x.directives = directives.Load()
	x.resolveAliasReceivers()
	return x
}

func (x *index) addFile(f *file, src []byte, cgo cgoRewriter) {
	var whole *chunk
	if cgo != nil || abridge.HasLineComments(src) { // what comes earlier in the file bears on each declaration
		whole = &chunk{file: f, text: string(src)}
		x.parse(whole, cgo)
	}
	for d := range abridge.Split(src) {
		c := whole
		if c == nil {
			c = &chunk{file: f, text: d.Text, line: d.Line}
		}
		for _, name := range d.Names {
			if d.Receiver == "" {
				x.unparsed[name] = append(x.unparsed[name], c)
			} else {
				x.methods[d.Receiver] = append(x.methods[d.Receiver], method{key{d.Receiver, name}, c})
			}
		}
		if d.Keyword == "const" {
			x.constants = append(x.constants, c)
		} else if d.Keyword == "type" && d.Equals {
			x.parse(c, nil) // for resolveAliasReceivers
		}
	}
}

// lookup returns the declaration of a package-level name, or nil.
func (x *index) lookup(name string) *declaration {
	for _, c := range x.unparsed[name] {
		x.parse(c, nil)
	}
	return x.parsed[key{name: name}]
}

// parse keeps whatever parses: a fault in a dependency shows where it is used.
func (x *index) parse(c *chunk, cgo cgoRewriter) {
	if c.parsed {
		return
	}
	c.parsed = true
	parse := func(text string) *ast.File {
		syntax, _ := parser.ParseFile(x.fset, c.file.name, text, parser.SkipObjectResolution)
		return syntax
	}
	if c.file.syntax == nil {
		c.file.resolve(x.pkg, parse(c.file.header))
	}
	text := c.text
	if c.line > 0 {
		text = "package p;/*line :" + strconv.Itoa(c.line) + ":1*/" + text
	}
	syntax := parse(text)
	if cgo != nil {
		cgo.rewrite(syntax)
	}
	for _, decl := range syntax.Decls {
		x.add(c, decl)
	}
}

func (f *file) resolve(pkg *golist.Package, syntax *ast.File) {
	f.syntax, f.imports = syntax, map[string]*golist.Package{}
	for _, spec := range syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		switch dep := pkg.Import(path); {
		case dep == nil:
		case spec.Name == nil:
			f.imports[dep.Name] = dep
		case spec.Name.Name == ".":
			f.dotImports = append(f.dotImports, dep)
		default:
			f.imports[spec.Name.Name] = dep
		}
	}
}

func (x *index) add(c *chunk, decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		x.declare(key{lower.ReceiverName(decl), decl.Name.Name}, &declaration{c.file, decl})
	case *ast.GenDecl:
		if decl.Tok == token.CONST && dependsOnOrder(decl) {
			x.addSpecs(c, decl)
			return
		}
		for i := range decl.Specs {
			x.addSpecs(c, &ast.GenDecl{TokPos: decl.TokPos, Tok: decl.Tok, Specs: decl.Specs[i : i+1]})
		}
	}
}

func (x *index) addSpecs(c *chunk, decl *ast.GenDecl) {
	d := &declaration{c.file, decl}
	if decl.Tok == token.CONST {
		c.constants = append(c.constants, d)
	}
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			x.declare(key{name: spec.Name.Name}, d)
		case *ast.ValueSpec:
			if decl.Tok == token.VAR && spec.Type != nil {
				spec.Values = nil
			}
			for _, name := range spec.Names {
				x.declare(key{name: name.Name}, d)
			}
		}
	}
}

func (x *index) declare(k key, d *declaration) {
	if k.name != "_" && k != (key{name: "init"}) {
		x.redeclares = x.redeclares || x.parsed[k] != nil
		x.parsed[k] = d
	}
}

func dependsOnOrder(constants *ast.GenDecl) bool {
	for node := range ast.Preorder(constants) {
		switch node := node.(type) {
		case *ast.ValueSpec:
			if len(node.Values) == 0 {
				return true
			}
		case *ast.Ident:
			if node.Name == "iota" {
				return true
			}
		}
	}
	return false
}

// resolveAliasReceivers files a method declared on an alias under the type that has it.
func (x *index) resolveAliasReceivers() {
	for _, receiver := range slices.Sorted(maps.Keys(x.methods)) {
		target := receiver
		for range len(x.parsed) { // aliases that form a cycle never end
			spec := x.parsed[key{name: target}].typeSpec()
			if spec == nil || !spec.Assign.IsValid() {
				break
			}
			target = lower.BaseName(spec.Type)
		}
		if target != receiver {
			x.methods[target] = append(x.methods[target], x.methods[receiver]...)
			delete(x.methods, receiver)
		}
	}
}

// typeSpec returns nil unless d declares a type.
func (d *declaration) typeSpec() *ast.TypeSpec {
	if d == nil {
		return nil
	}
	decl, ok := d.Decl.(*ast.GenDecl)
	if !ok {
		return nil
	}
	spec, _ := decl.Specs[0].(*ast.TypeSpec)
	return spec
}
