package ir

import (
	"go/token"
	"iter"
	"slices"

	"github.com/kafkalint/kafkalint/internal/directive"
)

// SendStatement is the name that a function mentions by sending on a channel.
const SendStatement = "<-"

// TypeParameters is the name that a function mentions by having those, or a receiver with them.
const TypeParameters = "[]"

// Assigned, after the name of a field, is what a function mentions by assigning to that field or within it, or by taking its address.
const Assigned = "="

// A search gives functions, methods and initializers of all but Library packages, in the order of Packages.
// It goes by outlines, which have no types, so callers look at the functions that they get.

// Search asks for the functions that mention a name: as their own, or as that of a function,
// method, field, package variable or type that their signature or body spells out.
type Search struct {
	Name string // without a package or a receiver
	// From, if set, is the package that declares it. Only that one and those that import it, directly or not, are searched.
	From string
	// Generic adds the generic functions of the other packages.
	Generic bool
}

// Mentioning answers a search.
func (p *Program) Mentioning(s Search) []*Func { return p.load(p.search(s)) }

// Nearest answers a search a package at a time, loading no more than is taken: first the given package and those after it, then the others.
func (p *Program) Nearest(s Search, first string) iter.Seq[[]*Func] {
	return func(yield func([]*Func) bool) {
		entries := p.search(s)
		start := max(slices.IndexFunc(entries, func(e Entry) bool { return e.Package.Path == first }), 0)
		for entries = slices.Concat(entries[start:], entries[:start]); len(entries) > 0; {
			end := 1
			for end < len(entries) && entries[end].Package == entries[0].Package {
				end++
			}
			if !yield(p.load(entries[:end])) {
				return
			}
			entries = entries[end:]
		}
	}
}

// NearClients returns the functions of the files that import a client or hold a directive.
func (p *Program) NearClients() []*Func {
	var entries []Entry
	for _, pkg := range p.Packages {
		if pkg.Role == Library || len(pkg.Directives) == 0 && !p.touchesClient(pkg.Path, pkg.Imports) {
			continue
		}
		for _, file := range pkg.Contents.Outline().Files {
			holds := func(d directive.Directive) bool { return d.At.File == file.Name }
			if p.touchesClient(pkg.Path, file.Imports) || slices.ContainsFunc(pkg.Directives, holds) {
				entries = appendRange(entries, pkg, file.First, file.End)
			}
		}
	}
	return p.load(entries)
}

// touchesClient reports whether code imports a client, or is the tests inside one.
func (p *Program) touchesClient(path string, imports []string) bool {
	return p.isClient(path) || slices.ContainsFunc(imports, p.isClient)
}

func (p *Program) isClient(path string) bool {
	_, ok := p.Versions[path]
	return ok
}

func (p *Program) search(s Search) []Entry {
	entries, ok := p.found[s]
	if ok {
		return entries
	}
	numbers := map[*Package][]int{}
	p.collect(s, numbers, map[Search]bool{})
	for _, pkg := range p.Packages {
		if outline := pkg.Contents.Outline(); s.Generic && s.From != "" && pkg.Role != Library && numbers[pkg] == nil {
			numbers[pkg] = slices.DeleteFunc(slices.Clone(outline.Mentions[s.Name]), func(n int) bool { return !slices.Contains(outline.Mentions[TypeParameters], n) })
		}
		slices.Sort(numbers[pkg])
		for _, number := range slices.Compact(numbers[pkg]) {
			entries = append(entries, Entry{pkg, number})
		}
	}
	if p.found == nil {
		p.found = map[Search][]Entry{}
	}
	p.found[s] = entries
	return entries
}

func (p *Program) collect(s Search, numbers map[*Package][]int, done map[Search]bool) {
	if done[s] {
		return
	}
	done[s] = true
	for _, pkg := range p.scope(s) {
		outline := pkg.Contents.Outline()
		if mentions := outline.Mentions[s.Name]; mentions != nil {
			numbers[pkg] = append(numbers[pkg], mentions...)
		}
		for _, name := range outline.Implies[s.Name] {
			p.collect(Search{Name: name, From: pkg.Path}, numbers, done)
		}
	}
}

// scope returns the packages that can mention a name.
func (p *Program) scope(s Search) []*Package {
	importers := p.importersOf(s.From)
	if s.From == "" || s.Generic || token.IsExported(s.Name) {
		return importers
	}
	if len(importers) > 0 && importers[0].Path == s.From {
		return importers[:1]
	}
	return nil
}

// importersOf returns a package and those that import it, directly or not. What libraries and clients
// import is not recorded, so any package may reach a library, and to reach one client is to reach them all.
func (p *Program) importersOf(path string) []*Package {
	importers, ok := p.importers[path]
	if ok {
		return importers
	}
	client := p.isClient(path)
	known := client || slices.ContainsFunc(p.Packages, func(pkg *Package) bool { return pkg.Path == path && pkg.Role != Library })
	reached := map[string]bool{path: true}
	reaches := func(path string) bool { return reached[path] || client && p.isClient(path) }
	for _, pkg := range p.Packages {
		if pkg.Role != Library && (!known || reaches(pkg.Path) || slices.ContainsFunc(pkg.Imports, reaches)) {
			reached[pkg.Path], importers = true, append(importers, pkg)
		}
	}
	if p.importers == nil {
		p.importers = map[string][]*Package{}
	}
	p.importers[path] = importers
	return importers
}
