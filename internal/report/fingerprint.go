package report

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/finding"
)

// Identity is what stays the same about a finding when lines move, code is
// reformatted, messages are reworded or the checkout is somewhere else.
type Identity struct {
	Rule string `json:"rule"`
	// File is the module's path and the file's path within it. Unlike a path
	// within the repository, it is also known in a copy that has no .git.
	File        string `json:"file"`
	Declaration string `json:"declaration,omitempty"` // the enclosing top-level declaration
	Code        string `json:"code"`                  // the source line, without comments
	Copy        int    `json:"copy,omitempty"`        // how many findings before it are otherwise the same
}

// Fingerprint returns the identity as 32 hexadecimal digits.
func (id Identity) Fingerprint() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %d", id.Rule, id.File, id.Declaration, withoutSpace(id.Code), id.Copy))
	return hex.EncodeToString(sum[:16])
}

// Fingerprint sets the Fingerprint of each finding. Give it all the findings
// of a run, sorted, before any are filtered out: copies are numbered in order.
func (t *Tree) Fingerprint(findings []finding.Finding) {
	for i, id := range t.Identities(findings) {
		findings[i].Fingerprint = id.Fingerprint()
	}
}

// Identities returns the identity of each of a run's sorted findings.
func (t *Tree) Identities(findings []finding.Finding) []Identity {
	ids := make([]Identity, len(findings))
	outlines := map[string]*outline{}
	copies := map[string]int{}
	for i, f := range findings {
		o, ok := outlines[f.At.File]
		if !ok {
			o = t.outline(f.At.File)
			outlines[f.At.File] = o
		}
		id := Identity{Rule: f.Rule, File: o.name, Declaration: o.declaration(f.At.Line), Code: o.code(f.At.Line)}
		first := id.Fingerprint()
		id.Copy = copies[first]
		copies[first]++
		ids[i] = id
	}
	return ids
}

// outline is what identities need to know of one file.
type outline struct {
	name         string
	lines        []string // with comments blanked out
	declarations []declaration
}

type declaration struct {
	name        string
	first, last int // lines
}

func (t *Tree) outline(name string) *outline {
	// The parser drops carriage returns from comments, which would misplace their ends.
	text := bytes.ReplaceAll(t.file(name).text, []byte("\r"), nil)
	fset := token.NewFileSet()
	// A file with errors still has a partial tree, which is enough here.
	syntax, _ := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	tokens := fset.File(syntax.FileStart)

	o := &outline{name: t.importName(name)}
	add := func(name string, n ast.Node) {
		first, last := tokens.PositionFor(n.Pos(), false), tokens.PositionFor(n.End(), false)
		o.declarations = append(o.declarations, declaration{name, first.Line, last.Line})
	}
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(functionName(decl), decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					add(spec.Names[0].Name, spec)
				case *ast.TypeSpec:
					add(spec.Name.Name, spec)
				}
			}
		}
	}
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			blank(text[tokens.Offset(comment.Pos()):tokens.Offset(comment.End())])
		}
	}
	o.lines = strings.Split(strings.TrimPrefix(string(text), "\uFEFF"), "\n")
	return o
}

func (o *outline) declaration(line int) string {
	for _, d := range o.declarations {
		if d.first <= line && line <= d.last {
			return d.name
		}
	}
	return ""
}

func (o *outline) code(line int) string {
	if line < 1 || line > len(o.lines) {
		return ""
	}
	return strings.Join(strings.Fields(o.lines[line-1]), " ")
}

// importName returns the value of Identity.File.
func (t *Tree) importName(name string) string {
	dir := checkout.Module(filepath.Dir(name))
	if dir == "" {
		return t.RepoPath(name)
	}
	return path.Join(t.Module(name), relative(dir, name))
}

// Module returns the path of the module that holds a file, or "".
func (t *Tree) Module(name string) string {
	dir := checkout.Module(filepath.Dir(name))
	if dir == "" {
		return ""
	}
	return modfile.ModulePath(t.file(filepath.Join(dir, "go.mod")).text)
}

// functionName returns "F" or "T.M", whether or not the receiver is a pointer or generic.
func functionName(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() == 0 {
		return decl.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(decl.Recv.List[0].Type), "[")
	return strings.Trim(receiver, "(*)") + "." + decl.Name.Name
}

func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

func withoutSpace(s string) string { return strings.Join(strings.Fields(s), "") }
