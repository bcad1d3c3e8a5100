package ir

// Program is a package together with the summaries of what it imports.
// It is not safe for concurrent use, but programs may share packages.
type Program struct {
	// Packages holds the Own and Wrapper packages, each after its imports, so the program's own is last.
	Packages []*Package
	// Versions maps the path of each client package that is imported to its module's version.
	Versions map[string]string
	// Library returns the summary of a Library package, or nil. It may be slow, and may be nil.
	Library func(path string) *Package
	// Tests says whether code in test files counts.
	Tests bool
	// Elsewhere, if set, reports whether another program of the run models the package's functions that nothing mentions.
	Elsewhere func(path string) bool

	indexes  map[string]*index
	mentions map[string][]*Func
}

// index finds the declarations of one package by name.
type index struct {
	pkg   *Package
	funcs map[string]*Func
	types map[string]*TypeDecl
}

func newIndex(pkg *Package) *index {
	if pkg == nil {
		return &index{}
	}
	x := &index{pkg, make(map[string]*Func, len(pkg.Funcs)), make(map[string]*TypeDecl, len(pkg.Types))}
	for _, fn := range pkg.Funcs {
		x.funcs[fn.Name] = fn
	}
	for _, decl := range pkg.Types {
		x.types[decl.Type.Name] = decl
	}
	return x
}

func (p *Program) index(path string) *index {
	if p.indexes == nil {
		p.indexes = make(map[string]*index, len(p.Packages))
		for _, pkg := range p.Packages {
			p.indexes[pkg.Path] = newIndex(pkg)
		}
	}
	x, ok := p.indexes[path]
	if !ok {
		var pkg *Package
		if p.Library != nil && path != "" {
			pkg = p.Library(path)
		}
		x = newIndex(pkg)
		p.indexes[path] = x
	}
	return x
}

// Package returns the summary of the package, or nil if it has none.
func (p *Program) Package(path string) *Package { return p.index(path).pkg }

// Func returns the function or method, or nil if its body is not known.
func (p *Program) Func(name Ref) *Func { return p.index(name.Pkg).funcs[name.Name] }

// Method finds the named method of t or of the type that t points to: either
// its body, or the embedded field through which t has it. Both are nil if neither is known.
func (p *Program) Method(t *Type, name string) (body *Func, embedded *Node) {
	t = t.Deref()
	x := p.index(t.Pkg)
	if fn := x.funcs[t.Name+"."+name]; fn != nil {
		return fn, nil
	}
	if decl := x.types[t.Name]; decl != nil {
		for _, promoted := range decl.Promoted {
			if promoted.Method == name {
				return nil, promoted.Field
			}
		}
	}
	return nil, nil
}

// TypeDecl returns the declaration of a named type, or nil if it is not known.
func (p *Program) TypeDecl(name Ref) *TypeDecl { return p.index(name.Pkg).types[name.Name] }
