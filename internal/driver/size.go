package driver

import (
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A fact repeats the summaries of all the package's imports, so a large program's facts
// take far more room than its source. This file leaves out the copies that nothing reads.

// isExternalTest reports whether the package of the pass is one that nothing can import. A command is not, since its
// external test can. Whether it has one must not matter: a driver would keep the cached fact when such a test is added.
func isExternalTest(pass *analysis.Pass) bool {
	return strings.HasSuffix(pass.Pkg.Name(), "_test") &&
		!slices.ContainsFunc(pass.Files, func(file *ast.File) bool { return !isTestFile(fileName(pass, file)) })
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

// DropRepeats is for a driver that stores with each package a private copy of its imports' facts, as lintcmd does. An importer
// may get any one of the copies. So once the engine has run on a package of the user's, this empties only those whose
// summaries the package's own fact has taken over. A dependency's must stay: a library above it may pass no summaries on.
func DropRepeats(pass *analysis.Pass) {
	if isStandard(pass) || pass.Module != nil && pass.Module.Version != "" {
		return
	}
	var own summaries
	pass.ImportPackageFact(pass.Pkg, &own)
	taken, unread := map[string]bool{}, isExternalTest(pass)
	for _, s := range own.Packages {
		taken[s.Path] = true
	}
	for _, fact := range pass.AllPackageFacts() {
		if imported, ok := fact.Fact.(*summaries); ok && fact.Package != pass.Pkg && (unread || taken[fact.Package.Path()]) {
			imported.Packages = nil
		}
	}
}
