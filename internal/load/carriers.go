package load

import (
	"go/token"
	"os"
	"slices"

	"github.com/kafkalint/kafkalint/internal/carrier"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/load/golist"
)

// carriersOf returns the carriers of a top's program, each after its imports.
func (u *unit) carriersOf(top *golist.Package) []*golist.Package {
	if !slices.ContainsFunc(u.members(top), func(pkg *golist.Package) bool { return u.role(pkg) == ir.Wrapper }) {
		return nil
	}
	imports, _ := closure([]*golist.Package{top}, func(pkg *golist.Package) bool { return !pkg.Standard && !isClient(pkg) })
	candidates := make([]carrier.Package, len(imports))
	for i, pkg := range imports {
		candidates[i] = carrier.Package{
			Path: pkg.Path, Module: u.moduleOf(pkg).Path, Role: u.role(pkg), Imports: importPaths(pkg),
			Fits:  func() bool { return u.sizes.Get(pkg, func() int64 { return sizeOf(pkg) }) <= carrier.MaxBytes },
			Sends: func() bool { return u.declaresSender(pkg) },
		}
	}
	chosen := carrier.Choose(candidates, func(path string) bool { return registry.Owner(path) != nil })
	return slices.DeleteFunc(imports, func(pkg *golist.Package) bool { return !chosen[pkg.Path] })
}

func (u *unit) declaresSender(pkg *golist.Package) bool {
	return u.senders.Get(pkg, func() bool {
		return slices.ContainsFunc(pkg.Files(), func(name string) bool {
			return carrier.DeclaresSender(u.parse(token.NewFileSet(), pkg, name, 0))
		})
	})
}

func importPaths(pkg *golist.Package) []string {
	paths := make([]string, len(pkg.Deps))
	for i, dep := range pkg.Deps {
		paths[i] = dep.Path
	}
	return paths
}

// sizeOf returns the bytes of a package's source.
func sizeOf(pkg *golist.Package) (size int64) {
	for _, name := range pkg.Files() {
		if stat, err := os.Stat(name); err == nil {
			size += stat.Size()
		}
	}
	return size
}
