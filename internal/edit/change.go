package edit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/finding"
)

// Slot tells apart two fixes that add to the same place. Drivers only merge
// edits reliably if those at one offset are equal, so each slot has its own offset.
type Slot bool

// The slots, in the order in which their additions appear.
const (
	First  Slot = false
	Second Slot = true
)

// Change collects the edits of one fix. If any of them cannot be made, there is no fix.
type Change struct {
	file    *File
	edits   []finding.Edit
	refused bool
}

// Change starts a fix to the file.
func (f *File) Change() *Change { return &Change{file: f} }

// Refuse gives up the fix.
func (c *Change) Refuse() { c.refused = true }

// Fix returns the edits as a fix, or nil if there are none or one was refused.
func (c *Change) Fix(message string) *finding.Fix {
	if c.refused || len(c.edits) == 0 {
		return nil
	}
	slices.SortStableFunc(c.edits, func(a, b finding.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	return &finding.Fix{Message: message, File: c.file.Name, Edits: c.edits}
}

func (c *Change) edit(start, end int, text string) {
	c.edits = append(c.edits, finding.Edit{Start: start, End: end, Text: text})
}

func (c *Change) insert(offset int, text string) { c.edit(offset, offset, text) }

// Replace puts text in the place of e. It refuses if either is missing, or if a comment would be lost.
func (c *Change) Replace(e ast.Expr, text string) {
	if e == nil || text == "" || c.file.hasComment(e) {
		c.Refuse()
		return
	}
	c.edit(c.file.offset(e.Pos()), c.file.offset(e.End()), text)
}

func (f *File) hasComment(n ast.Node) bool { return len(within(f.syntax.Comments, n)) > 0 }

// addLines adds lines after the one on which n ends, indented as n is.
func (c *Change) addLines(n ast.Node, slot Slot, lines ...string) {
	indent, ending := c.file.layout(n)
	last, text := c.file.lineAt(c.file.tail(n)), ""
	for _, line := range lines {
		text += indent + line + ending
	}
	if slot == First {
		c.insert(last.end, ending+text[:len(text)-len(ending)])
	} else {
		c.insert(last.next, text)
	}
}

// AddElement adds a keyed element to a literal, on a line of its own if the last one is.
func (c *Change) AddElement(literal *ast.CompositeLit, slot Slot, key, value string) {
	f, text := c.file, key+": "+value
	if value == "" || len(f.Elements(literal)) != len(literal.Elts) {
		c.Refuse()
		return
	}
	if open := f.offset(literal.Lbrace); len(literal.Elts) == 0 {
		switch {
		case slot == First:
			c.edit(open, open+1, "{"+text+", ")
		case literal.Rbrace == literal.Lbrace+1:
			c.insert(open+1, text)
		default: // the closing brace may be on another line
			c.insert(open+1, text+",")
		}
		return
	}
	switch last := literal.Elts[len(literal.Elts)-1]; {
	case f.hasOwnLines(last):
		c.addLines(last, slot, text+",")
	case slot == First:
		c.insert(f.offset(last.Pos()), text+", ")
	default:
		c.insert(f.offset(last.End()), ", "+text)
	}
}

// AddAfter adds statements after one of a block.
func (c *Change) AddAfter(stmt ast.Stmt, slot Slot, statements ...string) {
	switch {
	case len(statements) == 0:
	case c.file.hasOwnLines(stmt):
		c.addLines(stmt, slot, statements...)
	default:
		c.insert(c.file.offset(stmt.End()), "; "+strings.Join(statements, "; "))
	}
}

// AddBefore adds statements before one of a block, and before the comment above it, which may be a directive.
func (c *Change) AddBefore(stmt ast.Stmt, statements ...string) {
	f := c.file
	start := f.offset(stmt.Pos())
	indent, ending := "", "; "
	if f.startsLine(stmt) {
		indent, ending = f.layout(stmt)
		start = f.lineAt(start).start
		for _, g := range slices.Backward(within(f.syntax.Comments, &ast.BadStmt{From: f.syntax.FileStart, To: stmt.Pos()})) {
			if f.lineAt(f.offset(g.End())).next != start || !f.startsLine(g) {
				break
			}
			start = f.lineAt(f.offset(g.Pos())).start
		}
	}
	if len(statements) > 0 {
		c.insert(start, indent+strings.Join(statements, ending+indent)+ending)
	}
}

// Remove takes elements out of slice literals, and out of calls of append, of the library and of the file's variadic functions.
func (c *Change) Remove(elements ...ast.Node) {
	f := c.file
	if !f.UsesLibrary(elements...) || slices.ContainsFunc(elements, f.hasComment) {
		c.Refuse()
		return
	}
	var parents []ast.Node
	for _, e := range elements {
		if parent := f.Ancestors(e)[0]; !slices.Contains(parents, parent) {
			parents = append(parents, parent)
		}
	}
	gone := func(e ast.Expr) bool { return slices.Contains(elements, ast.Node(e)) }
	for _, parent := range parents {
		call, _ := parent.(*ast.CallExpr)
		literal, _ := parent.(*ast.CompositeLit)
		switch {
		case literal != nil && isSlice(literal.Type):
			c.removeFrom(literal.Elts, gone)
		case call == nil || !f.IsBuiltin(call.Fun, "append") && f.Member(call.Fun) == "" && !f.areVariadic(call, gone):
			c.Refuse()
		case f.IsBuiltin(call.Fun, "append") && !slices.ContainsFunc(call.Args[1:], func(e ast.Expr) bool { return !gone(e) }):
			c.removeAppend(call)
		default:
			c.removeFrom(call.Args, gone)
		}
	}
}

func isSlice(t ast.Expr) bool {
	array, ok := t.(*ast.ArrayType)
	return ok && array.Len == nil
}

// areVariadic reports whether call is to a function of this file whose variadic parameter takes the chosen arguments.
func (f *File) areVariadic(call *ast.CallExpr, chosen func(ast.Expr) bool) bool {
	id, _ := call.Fun.(*ast.Ident)
	fn, ok := f.info.Uses[id].(*types.Func)
	return ok && fn.Signature().Variadic() && slices.IndexFunc(call.Args, chosen) >= fn.Signature().Params().Len()-1
}

// removeAppend removes a call of append that is left with nothing to add.
func (c *Change) removeAppend(call *ast.CallExpr) {
	f, list := c.file, call.Args[0]
	stmt, _ := f.Statement(call)
	switch assign, _ := stmt.(*ast.AssignStmt); {
	case f.hasComment(call):
		c.Refuse()
	case assign != nil && len(assign.Lhs) == 1 && assign.Rhs[0] == call && f.Same(assign.Lhs[0], list):
		c.cut(assign, f.offset(assign.End()))
	default:
		c.edit(f.offset(call.Pos()), f.offset(list.Pos()), "")
		c.edit(f.offset(list.End()), f.offset(call.End()), "")
	}
}

// removeFrom removes elements of a list, each with the comma after it or, at the end, the one before it.
func (c *Change) removeFrom(list []ast.Expr, gone func(ast.Expr) bool) {
	f := c.file
	last := list[len(list)-1]
	if _, trailing := f.afterComma(last); !trailing && gone(last) {
		first := len(list) - 1
		for first > 0 && gone(list[first-1]) {
			first--
		}
		span := &ast.BadExpr{From: list[first].Pos(), To: last.End()}
		if first > 0 {
			span.From = list[first-1].End()
		}
		if f.hasComment(span) {
			c.Refuse()
		}
		c.edit(f.offset(span.From), f.offset(span.To), "")
		list = list[:first]
	}
	for _, e := range list {
		if end, ok := f.afterComma(e); gone(e) && ok {
			c.cut(e, end)
		} else if gone(e) {
			c.Refuse()
		}
	}
}

// afterComma returns the offset after the comma that comes right after e, if one does.
func (f *File) afterComma(e ast.Expr) (int, bool) {
	rest, ok := bytes.CutPrefix(bytes.TrimLeft(f.src[f.offset(e.End()):], " \t"), []byte(","))
	return len(f.src) - len(rest), ok
}

// cut removes the text from n up to end and the blanks after it, with its line if that leaves it empty.
func (c *Change) cut(n ast.Node, end int) {
	f := c.file
	start, last := f.offset(n.Pos()), f.lineAt(end)
	end = last.end - len(bytes.TrimLeft(f.src[end:last.end], " \t"))
	if f.startsLine(n) && end == last.end {
		start, end = f.lineAt(start).start, last.next
	}
	c.edit(start, end, "")
}
