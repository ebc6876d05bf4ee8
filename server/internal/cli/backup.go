package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wayfare/wayfare/journal"
)

const moveJournal = "stop, run `wayfare backup FILE --data DIR`, and then `wayfare restore FILE --database URL --overwrite`"

// leavesJournalBehind reports whether the database has seen no play, and the data folder's journal has.
func (f journalFlags) leavesJournalBehind(ctx context.Context, store *journal.Store) bool {
	if now, err := store.Condition(ctx); f.Database == "" || err != nil || now.Played {
		return false
	}
	embedded, err := journal.Open(ctx, journal.Config{Dir: f.Data, Shared: true})
	if err != nil {
		return errors.Is(err, journal.ErrBehind)
	}
	defer embedded.Close() //nolint:errcheck // It was only read.
	before, _ := embedded.Condition(ctx)
	return before.Played
}

type backupCommand struct {
	File string `arg:"" help:"The file to write, or - for stdout. An earlier backup there is replaced, and no other file."`
	journalFlags
}

func (c *backupCommand) Run(ctx context.Context, env Env) (err error) {
	store, err := journal.Open(ctx, c.shared())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	progress := &progress{out: env.Stderr}
	write := func(out io.Writer) error {
		defer progress.end()
		return store.Backup(ctx, out, progress.show)
	}
	if c.File == "-" {
		return write(env.Stdout)
	}
	if err := checkReplaceable(c.File); err != nil {
		return err
	}
	if err := writeWhole(c.File, write); err != nil {
		return fmt.Errorf("%s has not been written: %w", c.File, err)
	}
	fmt.Fprintf(env.Stderr, "Wrote %s. It holds the server's keys, so keep it private.\n", c.File)
	return nil
}

// checkReplaceable keeps a slip of the hand from costing a file.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil
	}
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // It was only read.
		if journal.IsArchive(file) {
			return nil
		}
	}
	return fmt.Errorf("%s exists and is not a backup: name another file", path)
}

// writeWhole gives a file its name only once all of it is on the disk. Only its owner can read it.
func writeWhole(path string, write func(io.Writer) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // It is gone if all went well.
	if err = write(draft); err == nil {
		err = draft.Sync()
	}
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close() // Not every system can sync a folder.
	}
	return nil
}
