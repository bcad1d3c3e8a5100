// Package report writes findings for people and for other tools, and gives
// each finding an identity that outlasts edits around it.
package report

import (
	"bytes"
	"os"
	"path/filepath"
	"unicode/utf16"

	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/source"
)

// Tree is the source tree that findings point into, seen from a working
// directory. It reads each file once, so make a new one after changing files.
// It is not safe for concurrent use.
type Tree struct {
	dir   string // the working directory, with symbolic links resolved
	root  string // the repository that holds dir, or dir if there is none
	fence checkout.Fence
	files map[string]*file
}

// NewTree returns the tree around the absolute directory dir.
func NewTree(dir string) *Tree {
	dir = resolve(dir)
	return &Tree{dir: dir, root: checkout.GitRoot(dir), files: map[string]*file{}}
}

// Within returns a tree that reads no file outside the fence, such as one that a //line directive names.
func (t *Tree) Within(fence checkout.Fence) *Tree {
	return &Tree{dir: t.dir, root: t.root, fence: fence, files: map[string]*file{}}
}

// Path returns the absolute file name relative to the working directory, in forward slashes.
func (t *Tree) Path(name string) string { return relative(t.dir, t.file(name).path) }

// RepoPath returns the absolute file name relative to the repository's root, in forward slashes.
func (t *Tree) RepoPath(name string) string { return relative(t.root, t.file(name).path) }

// inRepo reports whether a code host could show the file.
func (t *Tree) inRepo(name string) bool { return filepath.IsLocal(t.RepoPath(name)) }

// file is a source file. One that cannot be read, as when a //line directive
// names it, has no lines: its findings are still reported, without their code.
type file struct {
	path  string
	text  []byte
	lines [][]byte // each with its line ending
}

func (t *Tree) file(name string) *file {
	f, ok := t.files[name]
	if !ok {
		// The last element stays: a linked file is known to git by the link's name.
		f = &file{path: filepath.Join(resolve(filepath.Dir(name)), filepath.Base(name))}
		if t.fence.Holds(name) {
			if text, err := os.ReadFile(name); err == nil {
				f.text, f.lines = text, bytes.SplitAfter(text, []byte("\n"))
			}
		}
		t.files[name] = f
	}
	return f
}

// split returns the line at p, without its ending, cut in two at p's column.
func (t *Tree) split(p source.Position) (before, after string) {
	lines := t.file(p.File).lines
	if p.Line < 1 || p.Line > len(lines) {
		return "", ""
	}
	line := bytes.TrimRight(lines[p.Line-1], "\r\n")
	cut := min(max(p.Column-1, 0), len(line))
	return string(bytes.TrimPrefix(line[:cut], []byte("\uFEFF"))), string(line[cut:])
}

// characterColumn returns p's column as code hosts count it, in UTF-16 code units.
func (t *Tree) characterColumn(p source.Position) int {
	before, _ := t.split(p)
	return len(utf16.Encode([]rune(before))) + 1
}

func resolve(dir string) string {
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		return real
	}
	return dir
}

// relative leaves name absolute if it is on another volume than base.
func relative(base, name string) string {
	if rel, err := filepath.Rel(base, name); err == nil {
		name = rel
	}
	return filepath.ToSlash(name)
}
