package edit

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/source"
)

// Reach is where the value of a configuration goes, in every build. The model cannot say:
// it only holds the code that leads to a producer, and not a consumer's or a copy's.
type Reach struct {
	// Calls are those of the library that are given it.
	Calls []source.Position
	// Settings are those that are made on it. An Assignment's Name is the whole path: "Net.MaxOpenRequests".
	Settings map[source.Position]Setting
	// Lost means that it is also copied, or gets to code that cannot be followed, such as a hook or an importer.
	Lost bool
}

// Route says how to follow a configuration.
type Route struct {
	// Fields are the paths of those that matter, if it points to a struct. To read one, or a struct around it, is to copy it.
	Fields []string
	// Carriers are the library's functions and methods whose results have it too.
	Carriers []string
	// Call, which is in Caller, is the only call to follow out of a helper that makes one for each. It may be nil.
	Call   *ast.CallExpr
	Caller *File
}

// Follow finds where the value of e goes. Each use that it does not understand loses the value.
func (f *File) Follow(e ast.Expr, route Route) Reach {
	w := walker{Route: route, reach: &Reach{Settings: map[source.Position]Setting{}}, seen: map[step]bool{}}
	w.value(f, e, 0)
	return *w.reach
}

type walker struct {
	Route
	reach *Reach
	seen  map[step]bool
}

type step struct {
	e    ast.Expr
	call *ast.CallExpr
}

func (w walker) lose() { w.reach.Lost = true }

func (w walker) loseIf(lost bool) { w.reach.Lost = w.reach.Lost || lost }

// value follows e, or that one of its results if it is a call with several.
func (w walker) value(f *File, e ast.Expr, result int) {
	if w.seen[step{e, w.Call}] {
		return
	}
	w.seen[step{e, w.Call}] = true
	switch parent := f.parents[e].(type) {
	case *ast.BinaryExpr: // a comparison
	case *ast.ParenExpr, *ast.UnaryExpr:
		w.value(f, parent.(ast.Expr), result)
	case *ast.StarExpr:
		w.loseIf(len(w.Fields) > 0) // it copies a struct, but not a map or a list
		w.value(f, parent, 0)
	case *ast.SelectorExpr:
		w.selected(f, parent)
	case *ast.IndexExpr:
		key := stringOf(parent.Index)
		w.loseIf(!w.noteSetting(f, parent, key) && key == "") // to read one named entry is no copy
	case *ast.AssignStmt, *ast.ValueSpec:
		targets, values := assignment(parent)
		if i := slices.Index(values, e); i >= 0 {
			w.stored(f, Bare(targets[min(i+result, len(targets)-1)]))
		}
	case *ast.KeyValueExpr:
		if key, ok := parent.Key.(*ast.Ident); ok && f.isStruct(f.literalType(f.parents[parent].(*ast.CompositeLit))) {
			w.shared(f, key, true)
		} else {
			w.lose()
		}
	case *ast.CompositeLit:
		w.loseIf(!isSlice(parent.Type))
		w.value(f, parent, 0)
	case *ast.ReturnStmt:
		w.returned(f, parent, slices.Index(parent.Results, e)+result)
	case *ast.CallExpr:
		if e != parent.Fun { // otherwise it is a method that has the name of the value's field
			w.passed(f, parent, slices.Index(parent.Args, e)+result)
		}
	default:
		w.lose()
	}
}

// selected follows the value into one of its fields or methods.
func (w walker) selected(f *File, e *ast.SelectorExpr) {
	path := e.Sel.Name
	for outer, ok := f.parents[e].(*ast.SelectorExpr); ok; outer, ok = f.parents[e].(*ast.SelectorExpr) {
		e, path = outer, path+"."+outer.Sel.Name
	}
	switch call := f.callOf(e); {
	case call != nil && slices.Contains(w.Carriers, path):
		w.value(f, call, 0)
	case !w.noteSetting(f, e, path):
		w.loseIf(slices.ContainsFunc(w.Fields, func(field string) bool { return Covers(path, field) }))
	}
}

// Covers reports whether a path is that of the field, or of a struct that has it.
func Covers(path, field string) bool { return strings.HasPrefix(field+".", path+".") }

// noteSetting records the setting that starts with e, and reports whether there is one.
func (w walker) noteSetting(f *File, e ast.Expr, path string) bool {
	s, ok := f.SettingAt(f.Position(e))
	if s.Form == Assignment {
		s.Name = path
	}
	if ok {
		w.reach.Settings[f.Position(e)] = s
	}
	return ok
}

// stored follows the value out of a variable or field.
func (w walker) stored(f *File, target ast.Expr) {
	switch target := target.(type) {
	case *ast.SelectorExpr:
		w.shared(f, target.Sel, true)
	case *ast.Ident:
		if v, ok := f.scoped(target).(*types.Var); ok {
			w.loseIf(v.Kind() == types.ResultVar)
			for _, id := range f.uses(v) {
				w.value(f, id, 0)
			}
		} else {
			w.shared(f, target, false)
		}
	default:
		w.lose()
	}
}

// shared follows the value out of a package's variable, or out of any field of that name.
func (w walker) shared(f *File, name *ast.Ident, field bool) {
	w.Call = nil // it outlives the helper's call, so every caller may get it
	w.references(f, name, field, func(file *File, e ast.Expr) { w.value(file, e, 0) })
}

// references visits those that f's package has to a name at its top level, or to the fields and methods of that name.
func (w walker) references(f *File, name *ast.Ident, member bool, visit func(*File, ast.Expr)) {
	// Nothing imports a command, but an exported field that it sets may be one of another package's type.
	w.loseIf(name.IsExported() && (member || f.syntax.Name.Name != "main"))
	for _, file := range f.filesIn(filepath.Dir(f.Name)) {
		for _, id := range file.named[name.Name] {
			selector, _ := file.parents[id].(*ast.SelectorExpr)
			switch {
			case selector != nil && selector.Sel == id:
				if member {
					visit(file, selector)
				}
			case !member && file.scoped(id) == nil:
				visit(file, id)
			}
		}
	}
}

// returned follows one result of a function to its callers.
func (w walker) returned(f *File, stmt *ast.ReturnStmt, result int) {
	fn, _ := f.Declaration(f.Position(stmt)).(*ast.FuncDecl)
	switch {
	case slices.ContainsFunc(f.Ancestors(stmt), is[*ast.FuncLit]):
		w.lose()
	case w.Call != nil && slices.Contains(w.Caller.lookUp(w.Call.Fun), declaration{f, fn}):
		w.value(w.Caller, w.Call, result)
	default:
		w.references(f, fn.Name, fn.Recv != nil, func(file *File, e ast.Expr) {
			if call := file.callOf(e); call != nil {
				w.value(file, call, result)
			} else {
				w.lose()
			}
		})
	}
}

// passed follows an argument into its call.
func (w walker) passed(f *File, call *ast.CallExpr, index int) {
	switch member := f.Member(call.Fun); {
	case f.IsBuiltin(call.Fun, "append") || slices.Contains(w.Carriers, member):
		w.value(f, call, 0)
	case member != "":
		w.reach.Calls = append(w.reach.Calls, f.Position(call))
	case f.isMethodExpression(call.Fun):
		w.lose()
	default:
		callees := f.lookUp(call.Fun)
		w.loseIf(len(callees) == 0)
		for _, callee := range callees {
			// A variable may hold any function, and other packages may have a method of an exported name too.
			if fn, ok := callee.node.(*ast.FuncDecl); ok && (fn.Recv == nil || !fn.Name.IsExported()) {
				w.received(callee.file, fn, index)
			} else {
				w.lose()
			}
		}
	}
}

// received follows the value out of a parameter. The last one stands for the rest, since it may be variadic.
func (w walker) received(f *File, fn *ast.FuncDecl, index int) {
	var params []*ast.Ident
	for _, field := range fn.Type.Params.List {
		params = append(params, field.Names...)
	}
	if len(params) > 0 {
		w.stored(f, params[min(index, len(params)-1)])
	}
}

// literalType returns the type that is written for a literal, or for the elements of the list or map around it. Otherwise it returns nil.
func (f *File) literalType(literal *ast.CompositeLit) ast.Expr {
	if literal.Type != nil {
		return literal.Type
	}
	outer := f.parents[literal]
	entry, keyed := outer.(*ast.KeyValueExpr)
	if keyed {
		outer = f.parents[entry]
	}
	switch t := f.literalType(outer.(*ast.CompositeLit)).(type) {
	case *ast.ArrayType:
		return t.Elt
	case *ast.MapType:
		if keyed && entry.Value == literal {
			return t.Value
		}
	}
	return nil
}

// isStruct reports whether t is certainly a struct type of f's package, or a pointer to one.
func (f *File) isStruct(t ast.Expr) bool {
	id, named := baseType(t).(*ast.Ident)
	if !named {
		return is[*ast.StructType](baseType(t))
	}
	var definitions []ast.Expr
	for _, file := range f.filesIn(filepath.Dir(f.Name)) {
		definitions = append(definitions, file.types[id.Name]...)
	}
	return len(definitions) > 0 && !slices.ContainsFunc(definitions, func(d ast.Expr) bool { return !is[*ast.StructType](d) })
}

// baseType returns the T of *T or T[int].
func baseType(t ast.Expr) ast.Expr {
	switch t := Bare(t).(type) {
	case *ast.IndexExpr:
		return t.X
	case *ast.IndexListExpr:
		return t.X
	}
	return Bare(t)
}

// isMethodExpression reports whether e is such as (*T).m, whose first argument is the receiver.
func (f *File) isMethodExpression(e ast.Expr) bool {
	selector, ok := e.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	id, ok := baseType(selector.X).(*ast.Ident)
	return ok && f.scoped(id) == nil && len(f.lookUp(id)) == 0
}

// callOf returns the call whose function is e, or nil.
func (f *File) callOf(e ast.Expr) *ast.CallExpr {
	if call, ok := f.parents[e].(*ast.CallExpr); ok && call.Fun == e {
		return call
	}
	return nil
}

func is[T ast.Node](n ast.Node) bool {
	_, ok := n.(T)
	return ok
}
