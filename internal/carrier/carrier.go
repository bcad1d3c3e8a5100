// Package carrier chooses the dependencies that import no client and that the flow follows even so,
// because messages pass through them: a framework's router or bus, and the rest of a wrapper's module.
// Both drivers choose here, so that they see the same program.
package carrier

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/ir"
)

// MaxBytes bounds the source of a carrier. Under go vet each package that may be one pays for its summary, used or not.
const MaxBytes = 128 << 10

// Package is one of a program's packages, other than a client's or the standard library's.
type Package struct {
	Path, Module string
	Role         ir.Role
	Imports      []string
	// Fits reports whether it is within MaxBytes, and Sends whether it has an interface for sending. They are asked of few packages.
	Fits, Sends func() bool
}

// Choose returns the paths of the carriers among packages, each of which comes after its imports. They are the Library packages that fit, and are
//   - in the module of a driver, which is a dependency that imports a client itself,
//   - imported by a driver, with an interface for sending,
//   - built on one of those, in its module, or
//   - named by package framework.
func Choose(packages []Package, isClient func(path string) bool) map[string]bool {
	modules, imported := map[string]bool{}, map[string]bool{}
	for _, pkg := range packages {
		if pkg.Role == ir.Wrapper && slices.ContainsFunc(pkg.Imports, isClient) {
			modules[pkg.Module] = true
			for _, path := range pkg.Imports {
				imported[path] = true
			}
		}
	}
	chosen, moduleOf := map[string]bool{}, map[string]string{}
	for _, pkg := range packages {
		if pkg.Role != ir.Library {
			continue
		}
		builtOn := func(path string) bool { return chosen[path] && moduleOf[path] == pkg.Module }
		related := modules[pkg.Module] || slices.ContainsFunc(pkg.Imports, builtOn)
		if (related || imported[pkg.Path]) && pkg.Fits() && (related || pkg.Sends()) {
			chosen[pkg.Path], moduleOf[pkg.Path] = true, pkg.Module
		} else if framework.IsCarrier(pkg.Path) && len(modules) > 0 && pkg.Fits() {
			chosen[pkg.Path] = true
		}
	}
	return chosen
}

// verbs start the names of the methods by which frameworks call their drivers. They only decide what is read, never what is found.
var verbs = []string{"Publish", "Send", "Produce", "Emit", "Dispatch"}

// DeclaresSender reports whether a file declares an interface for sending.
func DeclaresSender(file *ast.File) bool {
	for _, decl := range file.Decls {
		types, ok := decl.(*ast.GenDecl)
		if ok && slices.ContainsFunc(types.Specs, isSender) {
			return true
		}
	}
	return false
}

func isSender(spec ast.Spec) bool {
	named, ok := spec.(*ast.TypeSpec)
	if !ok || !named.Name.IsExported() {
		return false
	}
	methods, ok := named.Type.(*ast.InterfaceType)
	return ok && slices.ContainsFunc(methods.Methods.List, func(method *ast.Field) bool {
		return len(method.Names) > 0 && slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(method.Names[0].Name, verb) })
	})
}
