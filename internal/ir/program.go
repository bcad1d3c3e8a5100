package ir

import "slices"

// Program is a package together with the summaries of what it imports.
// It is not safe for concurrent use.
type Program struct {
	// Packages holds the Own, Wrapper and Carrier packages, each after its imports, so the program's own is last.
	// It may also hold the Library packages that have directives.
	Packages []*Package
	// Versions maps the path of each client package that is imported to its module's version.
	Versions map[string]string
	// Library returns the summary of a Library package, or nil. It may be slow, and may be nil.
	Library func(path string) *Package
	// Load, if set, is told of functions before their packages' Contents are asked for them.
	Load func([]Entry)
	// Tests says whether code in test files counts.
	Tests bool
	// Elsewhere, if set, reports whether another program of the run models the package's functions that nothing mentions.
	Elsewhere func(path string) bool

	byPath    map[string]*Package
	importers map[string][]*Package
	found     map[Search][]Entry
	ranks     map[*Func]initRank
}

// Entry is a function in the outline of a package.
type Entry struct {
	Package *Package
	Number  int
}

// Package returns the summary of the package, or nil if it has none.
func (p *Program) Package(path string) *Package {
	if p.byPath == nil {
		p.byPath = make(map[string]*Package, len(p.Packages))
		for _, pkg := range p.Packages {
			p.byPath[pkg.Path] = pkg
		}
	}
	pkg, ok := p.byPath[path]
	if !ok && p.Library != nil && path != "" {
		pkg = p.Library(path)
		p.byPath[path] = pkg
	}
	return pkg
}

// Func returns the function or method, or nil if its body is not known.
func (p *Program) Func(name Ref) *Func {
	if funcs := p.load(p.declaring(name)); len(funcs) > 0 && funcs[0].Name == name.Name {
		return funcs[0]
	}
	return nil
}

// Funcs returns all the functions, methods and initializers of a package, as they are written. It may be slow.
func (p *Program) Funcs(pkg *Package) []*Func {
	return p.load(appendRange(nil, pkg, 0, pkg.Contents.Outline().Count))
}

// Method finds the named method of t or of the type that t points to: either
// its body, or the embedded field through which t has it. Both are nil if neither is known.
func (p *Program) Method(t *Type, name string) (body *Func, embedded *Node) {
	t = t.Deref()
	if fn := p.Func(Ref{t.Pkg, t.Name + "." + name}); fn != nil {
		return fn, nil
	}
	if decl := p.TypeDecl(t.Ref()); decl != nil {
		for _, promoted := range decl.Promoted {
			if promoted.Method == name {
				return nil, promoted.Field
			}
		}
	}
	return nil, nil
}

// TypeDecl returns the declaration of a named type, or nil if it is not known.
func (p *Program) TypeDecl(name Ref) *TypeDecl {
	if pkg := p.Package(name.Pkg); pkg != nil {
		if _, ok := slices.BinarySearch(pkg.Contents.Outline().Types, name.Name); ok {
			return pkg.Contents.TypeDecl(name.Name)
		}
	}
	return nil
}

// Prepare says what is about to be asked for, so that it can be loaded in one go.
func (p *Program) Prepare(funcs []Ref, searches []Search) {
	if p.Load == nil {
		return
	}
	entries := p.declaring(funcs...)
	for _, s := range searches {
		entries = append(entries, p.search(s)...)
	}
	p.Load(entries)
}

// declaring finds those of the functions, and the initializers of those of the variables, that are known.
func (p *Program) declaring(names ...Ref) (entries []Entry) {
	for _, name := range names {
		if pkg := p.Package(name.Pkg); pkg != nil {
			if number, ok := pkg.Contents.Outline().Declares[name.Name]; ok {
				entries = append(entries, Entry{pkg, number})
			}
		}
	}
	return entries
}

func (p *Program) load(entries []Entry) []*Func {
	if p.Load != nil {
		p.Load(entries)
	}
	funcs := make([]*Func, 0, len(entries))
	for _, e := range entries {
		if fn := e.Package.Contents.Func(e.Number); fn != nil {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

func appendRange(entries []Entry, pkg *Package, first, end int) []Entry {
	for number := first; number < end; number++ {
		entries = append(entries, Entry{pkg, number})
	}
	return entries
}
