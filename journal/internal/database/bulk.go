package database

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A batch of inserted rows ends at either limit.
const batchRows, batchBytes = 512, 4 << 20

// Sink takes the contents of a database: each table, and then its rows.
// A value is nil, an int64, a string or a []byte, whichever database it is from.
type Sink interface {
	Table(name string, columns []string) error
	Row(values []any) error
}

// Dump gives sink one snapshot of the tables, once it has told begin how many rows that has.
func Dump(ctx context.Context, db DB, tables []Table, begin func(rows int64) error, sink Sink) error {
	return db.Transact(ctx, Scan, func(tx Tx) error {
		var total int64
		var counts, reads []Statement
		for _, t := range tables {
			counts = append(counts, Query(`SELECT COUNT(*) FROM `+t.Name).Each(func(row Scanner) error {
				var rows int64
				err := row.Scan(&rows)
				total += rows
				return err
			}))
			// All go in one batch, or PostgreSQL would end the transaction while it waits for a slow sink.
			reads = append(reads,
				Query(`SELECT 1`).Each(func(Scanner) error { return sink.Table(t.Name, t.Columns) }),
				Query(t.selection()).Each(rowsTo(ctx, sink, len(t.Columns))))
		}
		if err := tx.Run(counts...); err != nil {
			return err
		}
		if err := begin(total); err != nil {
			return err
		}
		return tx.Commit(reads...)
	})
}

func rowsTo(ctx context.Context, sink Sink, columns int) func(Scanner) error {
	return func(row Scanner) error {
		values, targets := make([]any, columns), make([]any, columns)
		for i := range values {
			targets[i] = &values[i]
		}
		if err := errors.Join(row.Scan(targets...), ctx.Err()); err != nil {
			return err
		}
		for i, value := range values {
			values[i] = portable(value)
		}
		return sink.Row(values)
	}
}

// portable returns a value as SQLite holds it.
func portable(value any) any {
	switch v := value.(type) {
	case bool:
		if v {
			return int64(1)
		}
		return int64(0)
	case int16:
		return int64(v)
	case []byte:
		if v == nil {
			return []byte{} // It would be stored as NULL.
		}
	}
	return value
}

// Load replaces the rows of all the tables with those that feed gives, and runs last, in one transaction.
func Load(ctx context.Context, db DB, tables []Table, feed func(Sink) error, last ...Statement) error {
	return db.Transact(ctx, Bulk, func(tx Tx) error {
		l := &loader{tx: tx, waiting: tables, booleans: map[[2]string]bool{}}
		if _, typed := db.(*postgresDB); typed {
			l.batch = append(l.batch, Query(`SELECT table_name::text, column_name::text FROM information_schema.columns
				WHERE table_schema = current_schema() AND data_type = 'boolean'`).Each(l.readBoolean))
		}
		for _, t := range tables {
			l.batch = append(l.batch, Exec(`DELETE FROM `+t.Name))
		}
		if err := l.flush(); err != nil {
			return err
		}
		if err := feed(l); err != nil {
			return err
		}
		if len(l.waiting) > 0 {
			return fmt.Errorf("the table %s is missing", l.waiting[0].Name)
		}
		return tx.Commit(append(l.batch, last...)...)
	})
}

// loader is a Sink that inserts. It takes only the tables that it expects, so no name from a file reaches SQL.
type loader struct {
	tx       Tx
	waiting  []Table
	booleans map[[2]string]bool // By table and column.

	table     Table
	insertion string
	batch     []Statement
	bytes     int
}

func (l *loader) readBoolean(row Scanner) error {
	var column [2]string
	err := row.Scan(&column[0], &column[1])
	l.booleans[column] = true
	return err
}

func (l *loader) Table(name string, columns []string) error {
	if len(l.waiting) == 0 || l.waiting[0].Name != name || !slices.Equal(l.waiting[0].Columns, columns) {
		return fmt.Errorf("the table %.64q is not as the schema has it", name)
	}
	l.table, l.waiting = l.waiting[0], l.waiting[1:]
	l.insertion = l.table.insertion()
	return nil
}

func (l *loader) Row(values []any) error {
	if l.insertion == "" || len(values) != len(l.table.Columns) {
		return fmt.Errorf("a row has %d values, and its table %d columns", len(values), len(l.table.Columns))
	}
	for i, value := range values {
		if data, ok := value.([]byte); ok {
			l.bytes += len(data)
		} else if number, ok := value.(int64); ok && l.booleans[[2]string{l.table.Name, l.table.Columns[i]}] {
			values[i] = number != 0
		}
	}
	if l.batch = append(l.batch, Exec(l.insertion, values...)); len(l.batch) < batchRows && l.bytes < batchBytes {
		return nil
	}
	return l.flush()
}

func (l *loader) flush() error {
	batch := l.batch
	l.batch, l.bytes = nil, 0
	return l.tx.Run(batch...)
}
