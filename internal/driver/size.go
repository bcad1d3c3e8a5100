package driver

import (
	"go/ast"
	"go/build"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A fact repeats the summaries of all the package's imports, so a large program's facts
// take far more room than its source. This file leaves out the copies that nothing reads.

// mayBeImported reports whether another package can need the fact of this one. None can import
// an external test, and only such a test can import a command or a package together with its tests.
func mayBeImported(pass *analysis.Pass) bool {
	name := pass.Pkg.Name()
	if name != "main" && !slices.ContainsFunc(pass.Files, func(file *ast.File) bool { return isTestFile(fileName(pass, file)) }) {
		return true
	}
	pkg, err := build.ImportDir(packageDir(pass), 0)
	hasExternalTest := err != nil || len(pkg.XTestGoFiles) > 0 || slices.ContainsFunc(pkg.IgnoredGoFiles, isTestFile) // the run may have other tags
	return hasExternalTest && !strings.HasSuffix(name, "_test")
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

// DropRepeats is for a driver that stores with each package a private copy of its imports' facts, as lintcmd does.
// Once the engine has run on a package of the user's, whose own fact takes over their summaries, it empties those copies.
// A dependency's must stay: a library between it and the user's code passes no summaries on.
func DropRepeats(pass *analysis.Pass) {
	if isStandard(pass) || pass.Module != nil && pass.Module.Version != "" {
		return
	}
	for _, fact := range pass.AllPackageFacts() {
		if imported, ok := fact.Fact.(*summaries); ok && fact.Package != pass.Pkg {
			imported.Packages = nil
		}
	}
}
