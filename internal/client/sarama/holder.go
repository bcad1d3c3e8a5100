package sarama

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/source"
)

// holder is a variable or field through which one function reaches a Config. Its tests are false for nil.
type holder struct {
	file   *edit.File
	target ast.Expr
	value  ast.Expr // what it is given, if that is known
	stmt   ast.Stmt // the statement that does so; nil if none can be added after it
	rest   []ast.Stmt
	user   *ast.CallExpr // the call that takes it, if the holder was found from there
}

func newHolder(file *edit.File, target, value ast.Expr) *holder {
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
	h := newHolder(file, call.Args[1], nil)
	if definition != nil {
		h = newHolder(file, call.Args[1], definition)
	}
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

// has reports whether the position is in the holder's function.
func (h *holder) has(at source.Position) bool {
	return h != nil && h.file.Contains(h.file.Declaration(h.file.Position(h.target)), at)
}

// touches reports whether s assigns the field, or a struct that has it.
func (h *holder) touches(s edit.Setting, field string) bool {
	if h == nil || s.Form != edit.Assignment {
		return false
	}
	name := types.ExprString(h.target)
	return s.Name == "*"+name || strings.HasPrefix(s.Name, name+".") && strings.HasPrefix(name+"."+field+".", s.Name+".")
}

// anchor returns the statement next to which fields are assigned: after the last
// assignment to a field, short of where the Config is handed on or the function may end.
func (h *holder) anchor(made source.Position) (stmt ast.Stmt, after bool) {
	name := types.ExprString(h.target)
	stmt = h.stmt
	for _, next := range h.rest {
		if h.handsOn(next) {
			break
		}
		if assign, ok := next.(*ast.AssignStmt); ok && strings.HasPrefix(types.ExprString(assign.Lhs[0]), name+".") {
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
	name := types.ExprString(h.target)
	ast.Inspect(stmt, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			found = found || len(n.Results) == 0 || !h.file.IsLocal(h.target)
		case *ast.BranchStmt:
			found = true
		case *ast.CallExpr:
			found = found || !h.file.IsLocal(h.target) // any function may read it
		case *ast.SelectorExpr:
			found = found || types.ExprString(n) == name
			return types.ExprString(n.X) != name
		case *ast.Ident:
			found = found || n.Name == name
		}
		return !found
	})
	return found
}
