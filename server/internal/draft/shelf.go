package draft

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// shelf is the file in which a draft's unsaved work and history outlast the process: a SHA-256, and then a gob of what it covers.
type shelf struct {
	dir, name string
	behind    bool
}

func shelfFor(path, dir string) shelf {
	return shelf{dir: dir, name: fmt.Sprintf("%x.draft", sha256.Sum256([]byte(path)))}
}

// load returns an empty draft if there is none, or with an error.
func (s *shelf) load() (kept, error) {
	k := kept{Files: map[string]*file{}}
	data, err := os.ReadFile(filepath.Join(s.dir, s.name))
	if errors.Is(err, fs.ErrNotExist) {
		return k, nil
	} else if err != nil {
		return k, err
	}
	if sum := sha256.Sum256(data[min(len(data), sha256.Size):]); !bytes.HasPrefix(data, sum[:]) {
		return k, errors.New("its file is damaged")
	}
	if err := gob.NewDecoder(bytes.NewReader(data[sha256.Size:])).Decode(&k); err != nil {
		return kept{Files: map[string]*file{}}, err
	}
	return k, nil
}

// Keep stores the unsaved work and the history, if they have changed, for the next [Open].
func (d *Draft) Keep() error {
	s := &d.shelf
	if !s.behind {
		return nil
	}
	var body bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&body).Encode(d.kept), os.MkdirAll(s.dir, 0o700)); err != nil {
		return err
	}
	root, err := os.OpenRoot(s.dir)
	if err != nil {
		return err
	}
	sum := sha256.Sum256(body.Bytes())
	err = errors.Join(replace(root, s.name, append(sum[:], body.Bytes()...)), root.Close())
	s.behind = err != nil
	return err
}
