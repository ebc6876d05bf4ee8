package archive

import (
	"bufio"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"hash"
	"io"

	"github.com/wayfare/wayfare/internal/wire"
)

// Writer writes an archive: its head, then each table and its rows.
type Writer struct {
	out    *bufio.Writer
	digest hash.Hash
	packer *gzip.Writer
	record []byte
}

// NewWriter returns a Writer, which must be closed.
func NewWriter(out io.Writer) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 64<<10), digest: sha256.New()}
	summed := io.MultiWriter(w.out, w.digest)
	_, _ = summed.Write(append([]byte(magic), format)) // It only fills the buffer.
	w.packer = gzip.NewWriter(summed)
	return w
}

// Head comes first.
func (w *Writer) Head(h Head) error {
	return w.write(wire.AppendUint(wire.AppendInt(wire.AppendUint([]byte{kindHead}, uint64(h.Schema)), h.Taken.UnixMilli()), uint64(h.Rows)))
}

// Table begins a table.
func (w *Writer) Table(name string, columns []string) error {
	b := wire.AppendUint(wire.AppendBytes([]byte{kindTable}, name), uint64(len(columns)))
	for _, column := range columns {
		b = wire.AppendBytes(b, column)
	}
	return w.write(b)
}

// Row adds a row, whose values are nil, int64, string or []byte.
func (w *Writer) Row(values []any) error {
	b := wire.AppendUint(append(w.record[:0], kindRow), uint64(len(values)))
	for _, value := range values {
		switch v := value.(type) {
		case nil:
			b = append(b, tagNull)
		case int64:
			b = wire.AppendInt(append(b, tagInteger), v)
		case string:
			b = wire.AppendBytes(append(b, tagText), v)
		case []byte:
			b = wire.AppendBytes(append(b, tagBinary), v)
		default:
			return fmt.Errorf("a backup cannot hold a %T", value)
		}
	}
	w.record = b
	return w.write(b)
}

func (w *Writer) write(record []byte) error {
	if len(record) > maxRecord {
		return fmt.Errorf("a row has %d bytes, and the limit is %d", len(record), maxRecord)
	}
	if _, err := w.packer.Write(wire.AppendUint(nil, uint64(len(record)))); err != nil {
		return err
	}
	_, err := w.packer.Write(record)
	return err
}

// Close ends the archive, which is worthless until then.
func (w *Writer) Close() error {
	if err := w.packer.Close(); err != nil {
		return err
	}
	_, _ = w.out.Write(w.digest.Sum(nil)) // Flush returns any error.
	return w.out.Flush()
}
