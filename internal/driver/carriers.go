package driver

import (
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/carrier"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/client/registry"
	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// noteCarrying says in the summary of a Library package whether carrier.Choose could pick it in some program. Its importers are not known yet.
func noteCarrying(pass *analysis.Pass, s *summary, imports []summary) {
	if lower.Size(pass.Files) > carrier.MaxBytes {
		return
	}
	builtOn := func(other summary) bool {
		return other.MayCarry && other.Module == s.Module && slices.Contains(s.Imports, other.Path)
	}
	s.Sends = slices.ContainsFunc(pass.Files, carrier.DeclaresSender)
	s.MayCarry = s.Sends || framework.IsCarrier(s.Path) || slices.ContainsFunc(imports, builtOn) || moduleRequiresClient(pass)
}

// moduleRequiresClient reports whether the module of the pass may have a driver. A vendored one has no go.mod to tell by.
func moduleRequiresClient(pass *analysis.Pass) bool {
	text, _ := os.ReadFile(filepath.Join(checkout.Module(packageDir(pass)), "go.mod"))
	file, err := modfile.ParseLax("go.mod", text, nil)
	return err == nil && modfile.ModulePath(text) == pass.Module.Path &&
		slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return registry.Owner(r.Mod.Path) != nil })
}

// carriersAmong returns the paths of the carriers in a program.
func carriersAmong(packages []summary) map[string]bool {
	candidates := make([]carrier.Package, len(packages))
	for i, s := range packages {
		candidates[i] = carrier.Package{
			Path: s.Path, Module: s.Module, Role: s.Role, Imports: s.Imports,
			Fits: func() bool { return s.MayCarry }, Sends: func() bool { return s.Sends },
		}
	}
	return carrier.Choose(candidates, func(path string) bool { return registry.Owner(path) != nil })
}

// decode returns the packages of a program that are not only there for the partitioner evaluator.
func decode(packages []summary) (decoded []*ir.Package) {
	carriers := carriersAmong(packages)
	for _, s := range packages {
		if s.Lazy && !carriers[s.Path] {
			continue
		}
		pkg := ir.Decode(s.Data)
		if pkg.Module, pkg.Role = s.Module, s.Role; carriers[s.Path] {
			pkg.Role = ir.Carrier
		}
		decoded = append(decoded, pkg)
	}
	return decoded
}
