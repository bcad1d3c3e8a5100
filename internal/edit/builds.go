package edit

import (
	"bufio"
	"bytes"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/kafkalint/kafkalint/internal/checkout"
)

// variant is a source file that only some builds have.
type variant struct {
	name      string
	condition string // equal for files that are always built together
	text      func() []byte
}

// OtherBuildsMention reports whether one of the words is in a file that only some builds of a program with f have,
// and that is in its package or imports the library. An analysis sees one build, so it cannot tell what such code does.
func (f *File) OtherBuildsMention(words ...string) bool {
	m := f.files.module(checkout.Module(filepath.Dir(f.Name)))
	variants := m.variants
	own := ""
	if i := slices.IndexFunc(variants, func(v variant) bool { return v.name == f.Name }); i >= 0 {
		own = variants[i].condition
	}
	return slices.ContainsFunc(variants, func(v variant) bool {
		if v.condition == own {
			return false
		}
		src := v.text()
		if !slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(src, []byte(word)) }) {
			return false
		}
		here, there := filepath.Dir(f.Name), filepath.Dir(v.name)
		return here == there || slices.ContainsFunc(importsOf(src), f.library.Is) && m.joins(here, there)
	})
}

// builds is what all the builds of a module have.
type builds struct {
	variants   []variant
	importers  func() map[string][]string // of each package, by directories; slow
	root, path string
	declared   map[string]map[string][]declaration // by directory and name; filled on demand
	producing  func() []string                     // the files that seem to make a producer; slow
	near       map[string][]string                 // by topic; filled on demand
}

func (files *Files) module(root string) *builds {
	m := files.modules[root]
	if m != nil {
		return m
	}
	m = &builds{root: root, path: modfile.ModulePath(read(filepath.Join(root, "go.mod")))}
	m.importers = sync.OnceValue(func() map[string][]string { return importersIn(root, m.path) })
	m.declared, m.near = map[string]map[string][]declaration{}, map[string][]string{}
	m.producing = sync.OnceValue(func() []string { return producingIn(root) })
	reader := bufio.NewReader(nil)
	for name := range checkout.Sources(root, "") {
		if condition := conditionOf(name, reader); condition != "" && condition != "ignore" {
			m.variants = append(m.variants, variant{name, condition, sync.OnceValue(func() []byte { return read(name) })})
		}
	}
	if files.modules == nil {
		files.modules = map[string]*builds{}
	}
	files.modules[root] = m
	return m
}

// joins reports whether some program has the packages in both directories.
func (m *builds) joins(a, b string) bool {
	users := m.users(a)
	for dir := range m.users(b) {
		if users[dir] {
			return true
		}
	}
	return false
}

// users returns a package and those that import it, directly or not.
func (m *builds) users(dir string) map[string]bool {
	found := map[string]bool{}
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		if !found[queue[0]] {
			found[queue[0]], queue = true, append(queue, m.importers()[queue[0]]...)
		}
	}
	return found
}

func importersIn(root, module string) map[string][]string {
	importers := map[string][]string{}
	for name := range checkout.Sources(root, "") {
		for _, path := range importsOf(read(name)) {
			if rest, ok := strings.CutPrefix(path, module); ok {
				dir := filepath.Join(root, filepath.FromSlash(rest))
				importers[dir] = append(importers[dir], filepath.Dir(name))
			}
		}
	}
	return importers
}

func importsOf(src []byte) (paths []string) {
	syntax, _ := parser.ParseFile(token.NewFileSet(), "", string(src), parser.ImportsOnly|parser.SkipObjectResolution) // as far as it parses
	for _, spec := range syntax.Imports {
		paths = append(paths, stringOf(spec.Path))
	}
	return paths
}

func read(name string) []byte {
	src, _ := os.ReadFile(name) // what cannot be read cannot be built either
	return src
}

// noPlatform matches the files whose names are for every system and processor.
var noPlatform = build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}

// conditionOf returns what a file's name and build constraint ask of a build, or "".
func conditionOf(name string, reader *bufio.Reader) (condition string) {
	if everywhere, _ := noPlatform.MatchFile(filepath.Split(name)); !everywhere {
		_, condition, _ = strings.Cut(filepath.Base(name), "_")
	}
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	for reader.Reset(file); ; {
		line, err := reader.ReadString('\n')
		if line = strings.TrimSpace(line); constraint.IsGoBuild(line) {
			return condition + strings.TrimSpace(strings.TrimPrefix(line, "//go:build"))
		}
		if err != nil || strings.HasPrefix(line, "package ") {
			return condition
		}
	}
}
