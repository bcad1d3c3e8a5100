package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/load/golist"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

// forkGaps lists the imports of a client's fork under another path. Its producers are not
// judged: its version numbers are its own, so neither its defaults nor its faults are known.
func (u *unit) forkGaps(top *golist.Package) (gaps []model.Gap) {
	for _, pkg := range u.members(top) {
		for _, dep := range pkg.Deps {
			if !pkg.Own() || dep.Own() || dep.Standard || isClient(dep) || u.reachesClient(dep) {
				continue
			}
			if i := slices.IndexFunc(registry.All, func(c *client.Client) bool { return u.isFork(dep, c) }); i >= 0 {
				for _, at := range u.importsOf(pkg, dep.Path) {
					gaps = append(gaps, model.Gap{At: at, Reason: dep.Path + " is taken for a fork of " + registry.All[i].Name + ", and its producers are not checked"})
				}
			}
		}
	}
	return gaps
}

// isFork reports whether a package has the name of the client's, and declares its producer and its message.
func (u *unit) isFork(pkg *golist.Package, c *client.Client) bool {
	if !c.HasProducers(pkg.Path) {
		return false
	}
	declared := map[string]bool{}
	for _, name := range pkg.Files() {
		for n := range ast.Preorder(u.parse(token.NewFileSet(), pkg, name, 0)) {
			if spec, ok := n.(*ast.TypeSpec); ok {
				declared[spec.Name.Name] = true
			}
		}
	}
	return declared[c.Producers[0]] && declared[c.Message]
}

// importsOf returns where a package imports a path.
func (u *unit) importsOf(pkg *golist.Package, path string) (places []source.Position) {
	for _, name := range pkg.Files() {
		fset := token.NewFileSet()
		for _, spec := range u.parse(fset, pkg, name, parser.ImportsOnly).Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); imported == path {
				at := fset.PositionFor(spec.Pos(), false)
				places = append(places, source.Position{File: name, Line: at.Line, Column: at.Column})
			}
		}
	}
	return places
}
