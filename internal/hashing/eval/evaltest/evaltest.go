// Package evaltest summarises packages for the tests of the evaluator and its probes.
package evaltest

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/kafkalint/kafkalint/internal/ir"
	"github.com/kafkalint/kafkalint/internal/lower"
)

// Load summarises the packages that the patterns match in dir, and none of their other imports.
func Load(dir string, patterns ...string) (*ir.Program, error) {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadSyntax}, patterns...)
	if err != nil {
		return nil, err
	}
	prog := &ir.Program{}
	for _, p := range loaded {
		for _, problem := range p.Errors {
			err = errors.Join(err, problem)
		}
		prog.Packages = append(prog.Packages, lower.Package(lower.Unit{Fset: p.Fset, Files: p.Syntax, Types: p.Types, Info: p.TypesInfo}))
	}
	return prog, err
}

// Source summarises one file as the package "p", even if it also returns a type error.
// The importer may be nil if the file imports nothing.
func Source(text string, importer types.Importer) (*ir.Program, error) {
	unit := lower.Unit{Fset: token.NewFileSet(), Info: lower.NewInfo()}
	file, err := parser.ParseFile(unit.Fset, "p.go", text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	unit.Files = []*ast.File{file}
	config := types.Config{Importer: importer, Error: func(error) {}}
	unit.Types, err = config.Check("p", unit.Fset, unit.Files, unit.Info)
	return &ir.Program{Packages: []*ir.Package{lower.Package(unit)}}, err
}

// Table returns the expression for each key of the map literal that initialises the variable.
func Table(prog *ir.Program, variable ir.Ref) (map[string]*ir.Node, error) {
	if pkg := prog.Package(variable.Pkg); pkg != nil {
		for _, init := range prog.Funcs(pkg) {
			if slices.Contains(init.Sets, variable.Name) {
				table := map[string]*ir.Node{}
				for _, element := range init.Body.Statements()[0].Values()[0].Elements() {
					table[element.Key().Text] = element.Value()
				}
				return table, nil
			}
		}
	}
	return nil, fmt.Errorf("%s has no initializer", variable)
}
