package edit

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/source"
)

// tree is the source of a module, in all its builds and whichever packages a run covers. It is read as far as it is asked about.
type tree struct {
	root, path string
	conditions func() map[string]string   // of the files that only some builds have; equal for those that are built together
	imports    func() map[string][]string // by file
	importers  func() map[string][]string // by directory, as directories
	text       func(file string) []byte
	spelling   func(text string) []string // the directories that have it as a string literal
	packages   map[fileKey][]*File        // by directory
}

func (f *File) tree() *tree {
	if f.module == nil {
		f.module = f.files.tree(checkout.Module(filepath.Dir(f.Name)))
	}
	return f.module
}

func (files *Files) tree(root string) *tree {
	if t := files.trees[root]; t != nil {
		return t
	}
	t := &tree{root: root, path: modfile.ModulePath(read(filepath.Join(root, "go.mod"))), text: memo(read), packages: map[fileKey][]*File{}}
	t.conditions, t.imports, t.importers = sync.OnceValue(t.findConditions), sync.OnceValue(t.findImports), sync.OnceValue(t.findImporters)
	t.spelling = memo(t.findSpelling)
	if files.trees == nil {
		files.trees = map[string]*tree{}
	}
	files.trees[root] = t
	return t
}

func memo[V any](compute func(string) V) func(string) V {
	known := map[string]V{}
	return func(key string) V {
		if _, ok := known[key]; !ok {
			known[key] = compute(key)
		}
		return known[key]
	}
}

func read(name string) []byte {
	src, _ := os.ReadFile(name) // what cannot be read cannot be built either
	return src
}

func (t *tree) findImports() map[string][]string {
	imports := map[string][]string{}
	for name := range checkout.Sources(t.root, "") {
		imports[name] = importsOf(read(name))
	}
	return imports
}

func importsOf(src []byte) (paths []string) {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", string(src), parser.ImportsOnly|parser.SkipObjectResolution) // as far as it parses
	for _, spec := range syntax.Imports {
		paths = append(paths, stringOf(spec.Path))
	}
	return paths
}

func (t *tree) findImporters() map[string][]string {
	importers := map[string][]string{}
	for name, paths := range t.imports() {
		for _, path := range paths {
			if dir := t.dirOf(path); dir != "" {
				importers[dir] = append(importers[dir], filepath.Dir(name))
			}
		}
	}
	return importers
}

func (t *tree) findSpelling(text string) (dirs []string) {
	for name := range checkout.Sources(t.root, "") {
		if bytes.Contains(read(name), []byte(strconv.Quote(text))) {
			dirs = append(dirs, filepath.Dir(name))
		}
	}
	return dirs
}

// dirOf returns the directory of one of the module's packages, or "" for any other.
func (t *tree) dirOf(importPath string) string {
	rest, ok := strings.CutPrefix(importPath+"/", t.path+"/")
	if !ok {
		return ""
	}
	return filepath.Join(t.root, filepath.FromSlash(rest))
}

// joins reports whether some program has the packages in both directories.
func (t *tree) joins(a, b string) bool {
	users := t.users(a)
	for dir := range t.users(b) {
		if users[dir] {
			return true
		}
	}
	return false
}

// users returns a package and those that import it, directly or not.
func (t *tree) users(dir string) map[string]bool {
	found := map[string]bool{}
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		if !found[queue[0]] {
			found[queue[0]], queue = true, append(queue, t.importers()[queue[0]]...)
		}
	}
	return found
}

// Importing returns the files of f's module that import a library, apart from those to skip.
func (f *File) Importing(library *Library, skip map[string]bool) (files []*File) {
	for name, paths := range f.tree().imports() {
		if !skip[name] && slices.ContainsFunc(paths, library.Is) {
			if file := f.files.Open(source.Position{File: name}, library); file != nil {
				files = append(files, file)
			}
		}
	}
	return files
}

// ProgramSpells reports whether some program with f has the text as a string literal.
func (f *File) ProgramSpells(text string) bool {
	t := f.tree()
	return slices.ContainsFunc(t.spelling(text), func(dir string) bool { return t.joins(dir, filepath.Dir(f.Name)) })
}

// filesIn returns the files of a package of f's module, without its tests.
func (f *File) filesIn(dir string) []*File {
	packages, key := f.tree().packages, fileKey{dir, f.library}
	if _, ok := packages[key]; !ok {
		entries, _ := os.ReadDir(dir) // what cannot be read cannot be built either
		for _, entry := range entries {
			if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				if file := f.Other(source.Position{File: filepath.Join(dir, name)}); file != nil {
					packages[key] = append(packages[key], file)
				}
			}
		}
	}
	return packages[key]
}

// declaration is an *ast.FuncDecl or an *ast.ValueSpec at the top level of a file.
type declaration struct {
	file *File
	node ast.Node
}

// lookUp returns the declarations in the module, in any build, that a name or selector may refer to.
// Types are not known, so a selector may be any method of that name in f's package.
func (f *File) lookUp(e ast.Expr) (found []declaration) {
	dir, key := filepath.Dir(f.Name), topName{}
	switch e := e.(type) {
	case *ast.Ident:
		if f.scoped(e) != nil {
			return nil
		}
		key.name = e.Name
	case *ast.SelectorExpr:
		key = topName{name: e.Sel.Name, method: true}
		id, _ := e.X.(*ast.Ident)
		if pkg, ok := f.info.Uses[id].(*types.PkgName); ok {
			dir, key.method = f.tree().dirOf(pkg.Imported().Path()), false
		}
	}
	for _, file := range f.filesIn(dir) {
		for _, n := range file.declared[key] {
			found = append(found, declaration{file, n})
		}
	}
	return found
}
