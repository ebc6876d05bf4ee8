package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/wayfare/wayfare/journal"
)

type restoreCommand struct {
	File string `arg:"" help:"What 'wayfare backup' wrote."`
	journalFlags
	Overwrite bool `help:"Replace all that the journal holds now."`
}

func (c *restoreCommand) Run(ctx context.Context, env Env) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	info, err := file.Stat()
	if err != nil {
		return err
	}
	archive, err := journal.OpenArchive(file, info.Size())
	if err != nil {
		return fmt.Errorf("%s cannot be restored, and nothing has changed: %w", c.File, err)
	}
	progress := &progress{out: env.Stderr}
	report, err := journal.Restore(ctx, c.own(), archive, c.Overwrite, progress.show)
	if progress.end(); errors.Is(err, journal.ErrOccupied) {
		return fmt.Errorf("%w: restore somewhere new, or replace all of it with --overwrite", err)
	} else if err != nil {
		return fmt.Errorf("%s has not been restored: %w", c.File, err)
	}
	for _, problem := range report.Problems {
		fmt.Fprintln(env.Stderr, "The backup was made with this problem:", problem)
	}
	fmt.Fprintf(env.Stdout, "Restored the backup of %s: rooms: %d, travelers: %d, items: %d, accounts: %d\n",
		archive.Taken().UTC().Format(time.RFC3339), report.Rooms, report.Travelers, report.Items, report.Accounts)
	if err := c.writeRegionFiles(ctx, env); err != nil {
		fmt.Fprintln(env.Stderr, "The journal is whole, but its region files could not be written out:", err)
	}
	fmt.Fprintln(env.Stderr, "Stop the original before you serve this copy, or there will be two of everything.")
	return nil
}
