package driver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/carrier"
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
	s.MayCarry = s.Sends || framework.IsCarrier(s.Path) || slices.ContainsFunc(imports, builtOn) || mayHaveDriver(pass)
}

// maxDriverSearch bounds the files that are read to find a driver in a module without a go.mod, since each of its packages does so.
const maxDriverSearch = 200

// mayHaveDriver reports whether some package in the module of the pass may import a client.
// Its go.mod tells that. A vendored module has none, and there the import clauses do.
func mayHaveDriver(pass *analysis.Pass) (found bool) {
	root := strings.TrimSuffix(packageDir(pass), filepath.FromSlash(strings.TrimPrefix(pass.Pkg.Path(), pass.Module.Path)))
	if requires, known := requiresClient(root); known {
		return requires
	}
	read := 0
	walkImports(root, "", func(file header) bool {
		found, read = slices.ContainsFunc(file.imports, inClient), read+1
		return !found && read < maxDriverSearch
	})
	return found
}

// requiresClient reports whether the go.mod in a directory requires a client, and whether there is one to tell by.
func requiresClient(root string) (requires, known bool) {
	text, _ := os.ReadFile(filepath.Join(root, "go.mod"))
	file, err := modfile.ParseLax("go.mod", text, nil)
	if err != nil || file.Module == nil {
		return false, false
	}
	return slices.ContainsFunc(file.Require, func(r *modfile.Require) bool { return inClient(r.Mod.Path) }), true
}

// inClient reports whether a path is that of a client's module, or of a package in it.
func inClient(path string) bool { return registry.Owner(path) != nil }

// carriersAmong returns the paths of the carriers in a program.
func carriersAmong(packages []summary) map[string]bool {
	candidates := make([]carrier.Package, len(packages))
	for i, s := range packages {
		candidates[i] = carrier.Package{
			Path: s.Path, Module: s.Module, Role: s.Role, Imports: s.Imports,
			Fits: func() bool { return s.MayCarry }, Sends: func() bool { return s.Sends },
		}
	}
	return carrier.Choose(candidates, inClient)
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

// decodeLibrary is ir.Program.Library. Like the standalone command, it gives only the packages that may hold a hash function.
func decodeLibrary(packages []summary, path string) *ir.Package {
	if i := slices.IndexFunc(packages, func(s summary) bool { return s.Path == path && s.MayHash }); i >= 0 {
		return ir.Decode(packages[i].Data)
	}
	return nil
}
