package draft

import (
	"archive/zip"
	"io"
	"time"
)

// Export writes a zip of the world file and all that it names, as the draft has them.
func (d *Draft) Export(w io.Writer) error {
	d.drafter.Forget() // Or models that have been deleted since would count as named.
	if d.compile(); d.Compiled.Level == nil {
		return d.Compiled.Problems
	}
	archive, texts := zip.NewWriter(w), d.Texts()
	for _, name := range append([]string{d.Name}, d.Compiled.Named...) {
		data, held := texts[name]
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil && !held {
			data, err = d.read(name, MaxModelBytes)
		}
		if err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}
