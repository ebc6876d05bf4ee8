package recording

import (
	"errors"
	"fmt"
)

// writer appends parts to a file.
type writer struct {
	file          file
	packer        packer
	size, maxSize int64
	quota         *quota
}

// writeFile runs on a goroutine of its own, until the recorder is closed or the disk fails.
func (r *Recorder) writeFile(name string, h header) (err error) {
	first := h.encode()
	if err := r.folder.quota.take(len(first)); err != nil {
		return err // Before it makes an empty file.
	}
	f, path, err := r.folder.create(name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	r.path.Store(&path)
	if log := r.folder.log; log != nil {
		log.Info("recording", "room", r.room, "file", path)
	}
	w := writer{file: f, maxSize: r.folder.maxFile, quota: r.folder.quota}
	if err := w.write(first); err != nil {
		return err
	}
	for part := range r.full {
		if err := w.write(part); err != nil {
			return err
		}
		r.spare <- emptied(part)
	}
	if r.failed.Load() {
		return nil // Without a last part, as the room has not stopped.
	}
	return w.write(nil)
}

func (w *writer) write(part []byte) error {
	if len(part) > maxPart {
		return errTooLarge
	}
	packed := w.packer.pack(part)
	if w.size+int64(len(packed)) > w.maxSize {
		return fmt.Errorf("the file has reached its limit of %d MiB", w.maxSize>>20)
	}
	if err := w.quota.take(len(packed)); err != nil {
		return err
	}
	if _, err := w.file.Write(packed); err != nil {
		// A full disk takes some of a part. If this fails too, a reader says that the file is cut short.
		_ = w.file.Truncate(w.size)
		return err
	}
	w.size += int64(len(packed))
	return nil
}

// emptied returns a buffer with room to spare for another part like this one, so
// that it is grown, and shrunk after a checkpoint, off the tick.
func emptied(part []byte) []byte {
	wanted := max(leastBuffer, 2*len(part))
	if 4*cap(part) < 3*wanted || cap(part) > 16*wanted {
		return make([]byte, 0, wanted)
	}
	return part[:0]
}
