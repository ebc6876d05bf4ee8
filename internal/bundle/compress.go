package bundle

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"

	"github.com/andybalholm/brotli"
)

// encoding is a compression that browsers accept.
type encoding struct {
	name      string // in Accept-Encoding
	suffix    string // of a compressed file's name
	newWriter func(io.Writer) io.WriteCloser
}

// encodings is in order of preference.
var encodings = []encoding{
	{"br", ".br", func(w io.Writer) io.WriteCloser {
		// Qualities 10 and 11 take many times as long: see squeeze.
		return brotli.NewWriterOptions(w, brotli.WriterOptions{Quality: 9, LGWin: 24})
	}},
	{"gzip", ".gz", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }},
}

// compressAll adds a compressed copy of each file in dir, where that is smaller.
func compressAll(dir string) error {
	plain, err := readFiles(os.DirFS(dir), everything)
	if err != nil {
		return err
	}
	compressed, err := plain.compressed()
	if err != nil {
		return err
	}
	return compressed.writeTo(dir)
}

func (f files) compressed() (files, error) {
	compressed := files{}
	for name, content := range f {
		for _, e := range encodings {
			var buffer bytes.Buffer
			w := e.newWriter(&buffer)
			_, err := w.Write(content)
			if err := errors.Join(err, w.Close()); err != nil {
				return nil, err
			}
			if buffer.Len() < len(content) {
				compressed[name+e.suffix] = buffer.Bytes()
			}
		}
	}
	return compressed, nil
}
