package sarama

import (
	"go/ast"
	"slices"

	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/source"
)

// holder is a variable or field through which one function reaches a Config.
type holder struct {
	file   *edit.File
	target ast.Expr
	value  *ast.CallExpr // what it is given, if that is known
	stmt   ast.Stmt      // the statement that does so; nil if none can be added after it
	rest   []ast.Stmt
	user   *ast.CallExpr // the call that takes it, if the holder was found from there
}

func newHolder(file *edit.File, target ast.Expr, value *ast.CallExpr) *holder {
	h := &holder{file: file, target: target, value: value}
	if value != nil {
		switch stmt, rest := file.Statement(value); stmt.(type) {
		case *ast.AssignStmt, *ast.DeclStmt:
			h.stmt, h.rest = stmt, rest
		}
	}
	return h
}

// madeHolder returns what the result of sarama.NewConfig is assigned to.
func (f fixer) madeHolder() *holder {
	file := f.file.Other(f.Producer.Config)
	if file == nil {
		return nil
	}
	call := edit.Find[*ast.CallExpr](file, f.Producer.Config)
	if call == nil || file.Member(call.Fun) != "NewConfig" || file.Target(call) == nil {
		return nil
	}
	return newHolder(file, file.Target(call), call)
}

// usedHolder returns what is passed to Sarama as the configuration.
func (f fixer) usedHolder() *holder {
	file := f.file.Other(f.Producer.At)
	if file == nil {
		return nil
	}
	call := f.configCall(file)
	if call == nil {
		return nil
	}
	definition, _ := file.Definition(call.Args[1]).(*ast.CallExpr)
	h := newHolder(file, call.Args[1], definition)
	h.user = call
	return h
}

// configCall returns the call in file that is given the producer's configuration: its constructor, or that of its client.
func (f fixer) configCall(file *edit.File) *ast.CallExpr {
	call := edit.Find[*ast.CallExpr](file, f.Producer.At)
	if call != nil && len(call.Args) == 1 {
		call, _ = file.Definition(call.Args[0]).(*ast.CallExpr)
	}
	if call == nil || !takesConfig(file, call) {
		return nil
	}
	return call
}

func takesConfig(file *edit.File, call *ast.CallExpr) bool {
	return len(call.Args) == 2 && slices.Contains([]string{"NewSyncProducer", "NewAsyncProducer", "NewClient"}, file.Member(call.Fun))
}

// has reports whether the position is in the function of the holder, which may be nil.
func (h *holder) has(at source.Position) bool {
	return h != nil && h.file.Contains(h.file.Declaration(h.file.Position(h.target)), at)
}

// hasField reports whether e is a field of the Config, at any depth.
func (h *holder) hasField(e ast.Expr) bool {
	field, ok := e.(*ast.SelectorExpr)
	return ok && (h.file.Same(field.X, h.target) || h.hasField(field.X))
}

// anchor returns the statement next to which fields are assigned: after the last
// assignment to a field, short of where the Config is handed on or the function may end.
func (h *holder) anchor(made source.Position) (stmt ast.Stmt, after bool) {
	stmt = h.stmt
	for _, next := range h.rest {
		if h.handsOn(next) {
			break
		}
		if assign, ok := next.(*ast.AssignStmt); ok && h.hasField(assign.Lhs[0]) {
			stmt = next
		}
	}
	if stmt == h.stmt && h.user != nil && !h.file.Contains(h.value, made) { // a helper's result may be nil until its error is checked
		stmt, _ = h.file.Statement(h.user)
		return stmt, false
	}
	return stmt, true
}

// handsOn reports whether stmt uses the Config as a whole, or may leave the block with it.
func (h *holder) handsOn(stmt ast.Stmt) (found bool) {
	ast.Inspect(stmt, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			found = found || len(n.Results) == 0 || !h.file.IsLocal(h.target)
		case *ast.BranchStmt:
			found = true
		case *ast.CallExpr:
			found = found || !h.file.IsLocal(h.target) // any function may read it
		case ast.Expr:
			found = found || h.file.Same(n, h.target)
			return !found && !h.hasField(n)
		}
		return !found
	})
	return found
}
