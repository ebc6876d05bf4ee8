package recording

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const extension = ".replay"

// maxWait is how long a server that is stopping waits for the disk.
const maxWait = 5 * time.Second

// Folder is where rooms are recorded. A nil Folder records nothing.
type Folder struct {
	log     *slog.Logger
	build   string
	create  func(name string) (f file, path string, err error)
	maxFile int64
	quota   *quota
	writers sync.WaitGroup

	mu       sync.Mutex
	failures error
}

// file is as much of an os.File as a recording needs.
type file interface {
	io.WriteCloser
	Truncate(size int64) error
}

// OpenFolder makes a folder if need be, and checks that it can be written to.
//
// Rooms that run in real time have a log: it is told of a recording that the disk
// could not keep up with, or that failed. Without a log, rooms wait for the disk,
// and failures are kept for [Folder.Err].
func OpenFolder(dir string, log *slog.Logger) (*Folder, error) {
	if err := prepare(dir); err != nil {
		return nil, fmt.Errorf("cannot record in %s: %w", dir, err)
	}
	create := func(name string) (file, string, error) { return createNew(filepath.Join(dir, name)) }
	return &Folder{log: log, build: ThisBuild(), create: create, maxFile: maxFile, quota: quotaOf(dir)}, nil
}

func prepare(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	trial, err := os.CreateTemp(dir, ".trial")
	if err != nil {
		return err
	}
	return errors.Join(trial.Close(), os.Remove(trial.Name()))
}

// nameOf returns a name like court-1-20261225T154800Z, in UTC, so that a room's runs sort in order.
func nameOf(room string, began time.Time) string {
	return strings.ReplaceAll(room, ":", "-") + began.UTC().Format("-20060102T150405Z")
}

// createNew never overwrites. The file is its owner's alone, as it has players' names.
func createNew(stem string) (file, string, error) {
	path := stem + extension
	for n := 2; ; n++ {
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return f, path, err
		}
		path = fmt.Sprintf("%s_%03d%s", stem, n, extension)
	}
}

// Wait returns once every recorder has been closed and its file finished. For rooms
// in real time it gives up after 5 s.
func (f *Folder) Wait() {
	if f == nil {
		return
	}
	if f.log == nil {
		f.writers.Wait()
		return
	}
	finished := make(chan struct{})
	go func() {
		f.writers.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(maxWait):
		f.log.Error("gave up waiting for the disk, so a recording may be cut short")
	}
}

// Err returns why recordings ended early, for a Folder without a log.
func (f *Folder) Err() error {
	if f == nil {
		return nil
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.failures
}

func (f *Folder) report(room string, cause error) {
	if f.log != nil {
		f.log.Error("the recording has ended, and the room goes on", "room", room, "error", cause)
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.failures = errors.Join(f.failures, fmt.Errorf("the recording of %s ended early: %w", room, cause))
}
