package archive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"testing"
)

// FuzzFeed starts behind the checksum, which no fuzzer would get right. What is read must be written the same again.
func FuzzFeed(f *testing.F) {
	var file bytes.Buffer
	w := NewWriter(&file)
	if err := errors.Join(w.Head(Head{Schema: 1, Rows: 1}), w.Table("t", []string{"a"}), w.Row([]any{nil, int64(-1), "é", []byte{}}), w.Close()); err != nil {
		f.Fatal(err)
	}
	unpacked, _ := gzip.NewReader(bytes.NewReader(file.Bytes()[len(magic)+1:]))
	unpacked.Multistream(false)
	records, _ := io.ReadAll(unpacked)
	f.Add(records)
	f.Fuzz(func(t *testing.T, records []byte) {
		r := &Reader{records: bufio.NewReader(bytes.NewReader(records))}
		if r.readHead() != nil {
			return
		}
		first, err := rewrite(r)
		if err != nil {
			return
		}
		if r, err = Open(bytes.NewReader(first), int64(len(first))); err != nil {
			t.Fatal(err)
		}
		if second, err := rewrite(r); err != nil || !bytes.Equal(first, second) {
			t.Fatalf("it was written as %q, and then as %q, %v", first, second, err)
		}
	})
}

func rewrite(r *Reader) ([]byte, error) {
	var file bytes.Buffer
	w := NewWriter(&file)
	err := errors.Join(w.Head(r.Head), r.Feed(w), w.Close())
	return file.Bytes(), err
}
