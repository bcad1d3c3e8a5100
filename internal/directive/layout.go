package directive

import (
	"go/ast"
	"go/token"
)

// layout says where code lies on each physical line of a file, which decides how far a comment reaches.
type layout struct {
	file  *token.File
	lines []line // by number
}

type line struct {
	first    token.Pos // its first code; not valid if it has none
	closes   bool      // that code ends something from an earlier line
	firstEnd token.Pos // the end of the longest node that starts at first

	anyEnd    token.Pos // the furthest end of the statements, declarations, specs, fields and elements that start here
	simpleEnd token.Pos // the same, without declarations and compound statements
}

func newLayout(file *token.File, root *ast.File) *layout {
	l := &layout{file, make([]line, file.LineCount()+2)}
	ast.Inspect(root, func(n ast.Node) bool {
		switch n.(type) {
		case nil, *ast.CommentGroup:
			return false
		}
		l.addCode(n)
		switch n := n.(type) {
		case *ast.AssignStmt, *ast.ExprStmt, *ast.SendStmt, *ast.IncDecStmt, *ast.ReturnStmt,
			*ast.GoStmt, *ast.DeferStmt, *ast.ValueSpec, *ast.Field:
			l.addSimple(n)
		case ast.Stmt, ast.Decl, ast.Spec:
			start := l.lineOf(n.Pos())
			start.anyEnd = max(start.anyEnd, n.End())
		case *ast.CompositeLit:
			for _, element := range n.Elts {
				l.addSimple(element)
			}
		case *ast.CallExpr:
			for _, argument := range n.Args {
				l.addSimple(argument)
			}
		}
		return true
	})
	return l
}

func (l *layout) number(p token.Pos) int { return l.file.PositionFor(p, false).Line }

func (l *layout) lineOf(p token.Pos) *line { return &l.lines[l.number(p)] }

func (l *layout) addCode(n ast.Node) {
	from, to := n.Pos(), n.End()
	if !from.IsValid() || to <= from {
		return
	}
	start, end := l.lineOf(from), l.lineOf(to-1)
	if !start.first.IsValid() || from < start.first {
		start.first, start.closes, start.firstEnd = from, false, to
	}
	if !end.first.IsValid() || to-1 < end.first {
		end.first, end.closes, end.firstEnd = to-1, true, to
	}
}

func (l *layout) addSimple(n ast.Node) {
	start := l.lineOf(n.Pos())
	start.anyEnd = max(start.anyEnd, n.End())
	start.simpleEnd = max(start.simpleEnd, n.End())
}

// reach returns where the code that a comment is about starts, and a position on the last line that it covers.
func (l *layout) reach(c *ast.Comment) (subject, end token.Pos) {
	number := l.number(c.Pos())
	if own := l.lines[number]; own.first.IsValid() {
		return own.first, max(c.Pos(), own.simpleEnd-1)
	}
	for _, next := range l.lines[number+1:] {
		if next.closes {
			break // the comment is the last thing in its block
		}
		if next.first.IsValid() {
			return next.first, max(next.first, next.anyEnd-1)
		}
	}
	return c.Pos(), c.Pos()
}

// noLintEnd is the end of reach by golangci-lint's rule, so that //nolint silences the same
// lines under every driver: its comment group, and a node that starts right below in the same column.
func (l *layout) noLintEnd(group *ast.CommentGroup) token.Pos {
	end := group.End() - 1
	below := l.lines[l.number(end)+1]
	column := func(p token.Pos) int { return l.file.PositionFor(p, false).Column }
	if below.first.IsValid() && !below.closes && column(below.first) == column(group.Pos()) {
		return below.firstEnd - 1
	}
	return end
}
