package journal

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// Exec runs sql behind the rules' back.
func (s *Store) Exec(ctx context.Context, sql string, args ...any) error {
	return s.run(ctx, database.Write, database.Exec(sql, args...))
}

// SetClock replaces the clock by which contact is judged.
func (s *Store) SetClock(now func() time.Time) { s.contact.now = now }

// Encode returns what Save would store, without its checks.
func (c Checkpoint) Encode() []byte { return c.encode() }

// Rows returns every row of a table, sorted, by a way that backups do not take.
func (s *Store) Rows(ctx context.Context, table string, columns []string) (rows []string, err error) {
	err = s.run(ctx, database.Read, database.Query(`SELECT `+strings.Join(columns, ", ")+` FROM `+table).Each(func(row database.Scanner) error {
		values := make([]any, len(columns))
		for i := range values {
			values[i] = new(any)
		}
		err := row.Scan(values...)
		var text string
		for _, value := range values {
			text += strings.NewReplacer("true", "1", "false", "0").Replace(fmt.Sprintf("%v|", *value.(*any)))
		}
		rows = append(rows, text)
		return err
	}))
	slices.Sort(rows)
	return rows, err
}

// PostgresColumns returns each of its tables' columns, in order.
func (s *Store) PostgresColumns(ctx context.Context) (map[string][]string, error) {
	tables := map[string][]string{}
	return tables, s.run(ctx, database.Read, database.Query(`SELECT table_name::text, column_name::text FROM information_schema.columns
		WHERE table_schema = current_schema() ORDER BY ordinal_position`).Each(func(row database.Scanner) error {
		var table, column string
		err := row.Scan(&table, &column)
		tables[table] = append(tables[table], column)
		return err
	}))
}
