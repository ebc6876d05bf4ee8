package database

import (
	"slices"
	"strconv"
	"strings"
)

// Statement is SQL that both databases understand, with arguments $1, $2 and so
// on. In it, {now} is the database's clock in Unix milliseconds, and {lock} ends
// a SELECT whose rows must not change until the transaction does.
type Statement struct {
	sql  string
	args []any
	row  func(Scanner) error
}

// Scanner reads the columns of one row.
type Scanner interface{ Scan(columns ...any) error }

// Exec returns a statement whose result is not needed.
func Exec(sql string, args ...any) Statement { return Statement{sql: sql, args: args} }

// Result is a query that has yet to be told where its rows go.
type Result struct{ statement Statement }

// Query starts a statement that returns rows.
func Query(sql string, args ...any) Result { return Result{Exec(sql, args...)} }

// Each calls row for every row.
func (r Result) Each(row func(Scanner) error) Statement {
	r.statement.row = row
	return r.statement
}

// Into scans the only row into columns and sets found, which may be nil.
func (r Result) Into(found *bool, columns ...any) Statement {
	return r.Each(func(s Scanner) error {
		if found != nil {
			*found = true
		}
		return s.Scan(columns...)
	})
}

// maxList bounds a {list}, and with it the number of statements to keep prepared.
const maxList = 32

// QueryIn returns as many queries as it takes to put all names, in order, in place of {list}.
func QueryIn[T ~string](sql string, names []T, row func(Scanner) error) []Statement {
	var statements []Statement
	for chunk := range slices.Chunk(names, maxList) {
		marks, args := make([]string, len(chunk)), make([]any, len(chunk))
		for i, name := range chunk {
			marks[i], args[i] = "$"+strconv.Itoa(i+1), string(name)
		}
		statements = append(statements, Statement{strings.Replace(sql, "{list}", strings.Join(marks, ","), 1), args, row})
	}
	return statements
}

// cursor is what the two drivers' results have in common.
type cursor interface {
	Scanner
	Next() bool
	Err() error
}

func (s Statement) read(rows cursor) error {
	for rows.Next() {
		if err := s.row(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
