package journal

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/wayfare/wayfare/journal/internal/archive"
	"github.com/wayfare/wayfare/journal/internal/database"
)

// Progress hears how many of a step's rows are done, first with none.
type Progress func(step string, done, total int64)

// Backup writes one snapshot of all that lasts, which either database can [Restore]. It may run beside servers.
func (s *Store) Backup(ctx context.Context, out io.Writer, progress Progress) error {
	tables, err := database.Tables(ctx)
	if err != nil {
		return err
	}
	file := archive.NewWriter(out)
	sink := &counter{Sink: file, step: "Copying", progress: progress}
	begin := func(rows int64) error {
		sink.begin(rows)
		return file.Head(archive.Head{Schema: database.SchemaVersion, Taken: time.Now(), Rows: rows})
	}
	if err := database.Dump(ctx, s.db, tables, begin, sink); err != nil {
		return fmt.Errorf("back up the journal: %w", err)
	}
	return file.Close()
}

// counter tells a Progress of the rows that pass.
type counter struct {
	database.Sink
	step        string
	progress    Progress
	done, total int64
}

func (c *counter) begin(total int64) {
	c.total = total
	c.progress(c.step, 0, total)
}

func (c *counter) Row(values []any) error {
	c.done++
	c.progress(c.step, c.done, c.total)
	return c.Sink.Row(values)
}
