package draft

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/wayfare/wayfare/internal/bounded"
)

// MaxTextBytes is the size of the largest world file.
const MaxTextBytes = bounded.MaxFileBytes

// stamp changes whenever a file does. It is zero for one that is not there.
type stamp struct {
	size, modified int64
}

// within keeps all that is read and written inside the world's folder, links or not.
func (d *Draft) within(do func(*os.Root) error) error {
	root, err := os.OpenRoot(d.dir)
	if err != nil {
		return err
	}
	return errors.Join(do(root), root.Close())
}

func (d *Draft) stampOf(name string) stamp {
	if info, err := os.Stat(filepath.Join(d.dir, name)); err == nil {
		return stamp{info.Size(), info.ModTime().UnixNano()}
	}
	return stamp{}
}

func (d *Draft) read(name string, limit int64) (data []byte, err error) {
	err = d.within(func(root *os.Root) error {
		info, err := root.Stat(name)
		switch {
		case err != nil:
			return err
		case !info.Mode().IsRegular() || info.Size() > limit:
			return fmt.Errorf("%s is not a file of up to %d MiB", name, limit>>20)
		}
		data, err = root.ReadFile(name)
		return err
	})
	return data, err
}

// readText returns UTF-8 with no byte order mark, whose lines end as they did unless that was with CR alone.
func (d *Draft) readText(name string) (text []byte, exists bool, err error) {
	data, err := d.read(name, MaxTextBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, true, err
}

// track has the draft hold a file's text from now on.
func (d *Draft) track(name string) error {
	if d.Files[name] != nil {
		return nil
	}
	seen := d.stampOf(name)
	text, exists, err := d.readText(name)
	if err == nil {
		d.Files[name], d.stamps[name] = &file{Text: text, Saved: text, Exists: exists}, seen
	}
	return err
}

// Poll looks at the world's files, and reports whether any has changed. A text that another program has saved
// takes the draft's place as a step of its own, so whatever was unsaved is one Undo away.
func (d *Draft) Poll() (changed bool, err error) { return d.poll(false) }

func (d *Draft) poll(thorough bool) (changed bool, err error) {
	texts, displaced := map[string][]byte{}, []string(nil)
	for _, name := range slices.Sorted(maps.Keys(d.Files)) {
		f, seen := d.Files[name], d.stampOf(name)
		if last, watched := d.stamps[name]; watched && last == seen && !thorough {
			continue
		}
		text, exists, readErr := d.readText(name)
		if d.stamps[name], err = seen, errors.Join(err, readErr); readErr != nil {
			continue
		}
		// One that has gone, perhaps only for a moment, keeps its text.
		if f.Exists = exists; exists && !bytes.Equal(text, f.Saved) {
			if !bytes.Equal(f.Text, f.Saved) && !bytes.Equal(f.Text, text) {
				displaced = append(displaced, name)
			}
			texts[name], f.Saved = text, text
		}
	}
	for name, last := range d.stamps {
		if seen := d.stampOf(name); d.Files[name] == nil && seen != last {
			d.stamps[name], changed = seen, true
			d.drafter.Forget()
		}
	}
	if len(texts) == 0 && !changed {
		return false, err
	}
	if !d.record("Save in another program", texts) {
		d.advance()
	}
	if d.Notice = ""; displaced != nil {
		d.Notice = strings.Join(displaced, " and ") + " was saved by another program. Your unsaved edits are one Undo away."
	}
	d.compile()
	return true, err
}

// Save writes the texts that differ from their files, unless another program has saved one meanwhile.
func (d *Draft) Save(revision int) error {
	// A stamp can miss a change that kept the size, within one tick of the file system's clock.
	if _, err := d.poll(true); err != nil {
		return err
	}
	if err := d.Expect(revision); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(d.Files)) {
		if f := d.Files[name]; f.unsaved() {
			if err := d.write(name, f.Text); err != nil {
				return fmt.Errorf("%s cannot be saved: %w", name, err)
			}
			f.Saved, f.Exists, d.stamps[name], d.shelf.behind = f.Text, true, d.stampOf(name), true
		}
	}
	return nil
}

func (d *Draft) write(name string, data []byte) error {
	return d.within(func(root *os.Root) error { return replace(root, name, data) })
}

// replace leaves the old file or the new, and never half of one.
func replace(root *os.Root, name string, data []byte) error {
	mode := fs.FileMode(0o666)
	if info, err := root.Lstat(name); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return root.WriteFile(name, data, mode) // Renaming would replace the link.
	} else if err == nil {
		mode = info.Mode().Perm()
	}
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	aside := path.Join(path.Dir(name), "."+path.Base(name)+".saving")
	out, err := root.OpenFile(aside, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, bytes.NewReader(data))
	if err = errors.Join(err, out.Sync(), out.Close()); err == nil {
		return root.Rename(aside, name)
	}
	return errors.Join(err, root.Remove(aside))
}
