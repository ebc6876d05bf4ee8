package bundle

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// cache is a folder of shelves. A shelf has one folder for each fingerprint.
type cache string

// keptEntries is how many of a shelf's most recently used entries are kept.
const keptEntries = 8

func userCache() (cache, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("finding a cache folder for the browser client: %w", err)
	}
	return cache(filepath.Join(dir, "wayfare")), nil
}

// lock keeps other processes from building. The system frees it if this one dies.
func (c cache) lock(ctx context.Context, notices io.Writer) (io.Closer, error) {
	if err := os.MkdirAll(string(c), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(string(c), "lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		fmt.Fprintln(notices, "Waiting for another process that is building the browser client.")
		_, err = lock.TryLockContext(ctx, 100*time.Millisecond)
	}
	return lock, err
}

// find returns an entry's folder, and whether it is there.
func (c cache) find(shelf, key string) (string, bool) {
	dir := filepath.Join(string(c), shelf, key)
	if _, err := os.Stat(dir); err != nil {
		return dir, false
	}
	_ = os.Chtimes(dir, time.Time{}, time.Now()) // for prune; a read-only cache still serves
	return dir, true
}

// ensure returns an entry's folder, which fill makes if it is not there. An
// entry appears whole or not at all. The caller holds the lock.
func (c cache) ensure(shelf, key string, fill func(dir string) error) (string, error) {
	dir, ok := c.find(shelf, key)
	if ok {
		return dir, nil
	}
	draft := filepath.Join(string(c), shelf, "draft")
	if err := errors.Join(os.RemoveAll(draft), os.MkdirAll(draft, 0o755)); err != nil {
		return "", err
	}
	if err := fill(draft); err != nil {
		return "", errors.Join(err, os.RemoveAll(draft))
	}
	if err := os.Rename(draft, dir); err != nil {
		return "", err
	}
	return dir, prune(filepath.Dir(dir), draft)
}

// prune removes the least recently used entries. Each is first moved to trash,
// so that an interruption does not leave half an entry to be found.
func prune(shelf, trash string) error {
	entries, err := os.ReadDir(shelf)
	if err != nil || len(entries) <= keptEntries {
		return err
	}
	used := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			used[entry.Name()] = info.ModTime()
		}
	}
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return used[b.Name()].Compare(used[a.Name()]) })
	for _, entry := range entries[keptEntries:] {
		if err := errors.Join(os.Rename(filepath.Join(shelf, entry.Name()), trash), os.RemoveAll(trash)); err != nil {
			return err
		}
	}
	return nil
}
