package sandbox

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"
)

// maxNesting is how deep blocks and expressions may nest. The compiler recurses, with no limit of its own.
const maxNesting = 500

// maxConstants is how many different numbers, strings and names one function may have. The compiler
// searches them all for each that it meets, so a megabyte of them would take it a minute.
const maxConstants = 10_000

// A rewriter turns the operations that can do unbounded work in one instruction into calls of the guards.
type rewriter struct {
	depth   int
	longest int
	problem string
	// constants are those of the function in hand.
	constants map[string]bool
}

func (r *rewriter) chunk(stmts []ast.Stmt) []ast.Stmt {
	names := []string{guardConcat, guardLength, guardSpread, guardSet, guardKey}
	guards := &ast.LocalAssignStmt{Names: names, Exprs: []ast.Expr{&ast.Comma3Expr{}}}
	guards.SetLine(1)
	r.function(stmts)
	return append([]ast.Stmt{guards}, stmts...)
}

func (r *rewriter) function(body []ast.Stmt) {
	outer := r.constants
	r.constants = map[string]bool{}
	r.block(body)
	r.constants = outer
}

func (r *rewriter) count(node ast.PositionHolder, constant string) {
	if r.constants[constant] = true; len(r.constants) > maxConstants && r.problem == "" {
		r.problem = fmt.Sprintf("%d: a function may have at most %d different numbers, strings and names; move some into another", node.Line(), maxConstants)
	}
}

// enter goes one level down, unless that is too deep.
func (r *rewriter) enter(node ast.PositionHolder) bool {
	if r.depth == maxNesting {
		r.problem = fmt.Sprintf("%d: this is nested more than %d deep", node.Line(), maxNesting)
		return false
	}
	r.depth++
	return true
}

func (r *rewriter) block(stmts []ast.Stmt) {
	for i, stmt := range stmts {
		if r.enter(stmt) {
			stmts[i] = r.statement(stmt)
			r.depth--
		}
	}
}

func (r *rewriter) statement(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		r.list(s.Lhs)
		r.list(s.Rhs)
		return assignment(s)
	case *ast.LocalAssignStmt:
		r.list(s.Exprs)
	case *ast.FuncCallStmt:
		r.each(&s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.WhileStmt:
		r.each(&s.Condition)
		r.block(s.Stmts)
	case *ast.RepeatStmt:
		r.each(&s.Condition)
		r.block(s.Stmts)
	case *ast.IfStmt:
		r.each(&s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *ast.NumberForStmt:
		r.each(&s.Init, &s.Limit, &s.Step)
		r.block(s.Stmts)
	case *ast.GenericForStmt:
		r.list(s.Exprs)
		r.block(s.Stmts)
	case *ast.FuncDefStmt:
		r.each(&s.Name.Func, &s.Name.Receiver)
		r.function(s.Func.Stmts)
	case *ast.ReturnStmt:
		r.list(s.Exprs)
	}
	return stmt
}

func (r *rewriter) list(exprs []ast.Expr) {
	for i := range exprs {
		r.each(&exprs[i])
	}
}

func (r *rewriter) each(exprs ...*ast.Expr) {
	for _, e := range exprs {
		if *e != nil && r.enter(*e) {
			*e = r.expression(*e)
			r.depth--
		}
	}
}

func (r *rewriter) expression(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.NumberExpr:
		r.count(e, e.Value)
	case *ast.IdentExpr:
		r.count(e, e.Value)
	case *ast.StringExpr:
		r.count(e, e.Value)
		r.longest = max(r.longest, len(e.Value))
		if len(e.Value) > MaxString {
			r.problem = fmt.Sprintf("%d: a string may have at most %d bytes", e.Line(), MaxString)
		}
	case *ast.Comma3Expr:
		spread := call(e, guardSpread, e)
		spread.AdjustRet = e.AdjustRet
		return spread
	case *ast.StringConcatOpExpr:
		r.each(&e.Lhs, &e.Rhs)
		return call(e, guardConcat, e.Lhs, single(e.Rhs))
	case *ast.UnaryLenOpExpr:
		r.each(&e.Expr)
		return call(e, guardLength, single(e.Expr))
	case *ast.TableExpr:
		for _, f := range e.Fields {
			r.each(&f.Key, &f.Value)
			if f.Key != nil && !isString(f.Key) {
				f.Key = call(f.Key, guardKey, single(f.Key))
			}
		}
	case *ast.AttrGetExpr:
		r.each(&e.Object, &e.Key)
	case *ast.FuncCallExpr:
		r.each(&e.Func, &e.Receiver)
		r.list(e.Args)
	case *ast.LogicalOpExpr:
		r.each(&e.Lhs, &e.Rhs)
	case *ast.RelationalOpExpr:
		r.each(&e.Lhs, &e.Rhs)
	case *ast.ArithmeticOpExpr:
		r.each(&e.Lhs, &e.Rhs)
	case *ast.UnaryMinusOpExpr:
		r.each(&e.Expr)
	case *ast.UnaryNotOpExpr:
		r.each(&e.Expr)
	case *ast.FunctionExpr:
		r.function(e.Stmts)
	}
	return expr
}

// assignment evaluates every table, key and value into a local, and then assigns them one by one. That lets an index go
// through its guard. It also keeps the compiler from writing a local while the right side still needs its old value, as
// it does in `a, b = b, a`.
func assignment(s *ast.AssignStmt) ast.Stmt {
	block := at(s, &ast.DoBlockStmt{})
	hold := func(e ast.Expr) ast.Expr {
		name := fmt.Sprintf("(operand %d)", len(block.Stmts))
		block.Stmts = append(block.Stmts, at(s, &ast.LocalAssignStmt{Names: []string{name}, Exprs: []ast.Expr{e}}))
		return at(s, &ast.IdentExpr{Value: name})
	}
	values := at(s, &ast.LocalAssignStmt{Exprs: s.Rhs})
	var stores []ast.Stmt
	for i, target := range s.Lhs {
		values.Names = append(values.Names, fmt.Sprintf("(value %d)", i))
		value := at(s, &ast.IdentExpr{Value: values.Names[i]})
		if index, ok := target.(*ast.AttrGetExpr); ok {
			index.Object = hold(index.Object)
			if !isString(index.Key) {
				stores = append(stores, at(s, &ast.FuncCallStmt{Expr: call(s, guardSet, index.Object, hold(index.Key), value)}))
				continue
			}
		}
		stores = append(stores, at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}}))
	}
	block.Stmts = append(append(block.Stmts, values), stores...)
	return block
}

func call(where ast.PositionHolder, guard string, args ...ast.Expr) *ast.FuncCallExpr {
	return at(where, &ast.FuncCallExpr{Func: at(where, &ast.IdentExpr{Value: guard}), Args: args, AdjustRet: true})
}

// single keeps a call in the last place of a list from giving more or fewer values than one.
func single(e ast.Expr) ast.Expr {
	if c, ok := e.(*ast.FuncCallExpr); ok {
		c.AdjustRet = true
	}
	return e
}

func isString(e ast.Expr) bool {
	_, ok := e.(*ast.StringExpr)
	return ok
}

func at[T ast.PositionHolder](where ast.PositionHolder, node T) T {
	node.SetLine(where.Line())
	node.SetLastLine(max(where.Line(), where.LastLine()))
	return node
}
