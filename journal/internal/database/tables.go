package database

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// transient are the tables that describe running processes, or the database itself.
var transient = []string{versionTable, "declarations", "locks", "nodes", "restores"}

// Table is one whose rows last.
type Table struct {
	Name    string
	Columns []string
	key     []string
}

// Tables returns those of the current schema, by name. The migrations are their only description.
func Tables(ctx context.Context) (_ []Table, err error) {
	db, err := OpenMemory(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return tablesOf(ctx, db)
}

// tablesOf reads an SQLite database's.
func tablesOf(ctx context.Context, db DB) (tables []Table, err error) {
	read := func(row Scanner) error {
		var table, column string
		var inKey bool
		if err := row.Scan(&table, &column, &inKey); err != nil || slices.Contains(transient, table) {
			return err
		}
		if len(tables) == 0 || tables[len(tables)-1].Name != table {
			tables = append(tables, Table{Name: table})
		}
		t := &tables[len(tables)-1]
		if t.Columns = append(t.Columns, column); inKey {
			t.key = append(t.key, column)
		}
		return nil
	}
	err = db.Transact(ctx, Read, func(tx Tx) error {
		return tx.Commit(Query(`SELECT t.name, c.name, c.pk > 0 FROM sqlite_schema t JOIN pragma_table_info(t.name) c
			WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY t.name, c.cid`).Each(read))
	})
	return tables, err
}

// selection reads the table in the same order on both databases, and as it is once no node runs.
func (t Table) selection() string {
	columns, order := slices.Clone(t.Columns), t.key
	if t.Name == "rooms" {
		columns[slices.Index(columns, "node")] = "NULL"
	}
	if order == nil {
		order = t.Columns
	}
	return fmt.Sprintf("SELECT %s FROM %s ORDER BY %s", strings.Join(columns, ", "), t.Name, strings.Join(order, ", "))
}

func (t Table) insertion() string {
	marks := make([]string, len(t.Columns))
	for i := range marks {
		marks[i] = fmt.Sprint("$", i+1)
	}
	return fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", t.Name, strings.Join(t.Columns, ", "), strings.Join(marks, ", "))
}
