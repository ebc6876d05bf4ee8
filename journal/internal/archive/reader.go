package archive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal/internal/database"
)

var errAltered = errors.New("its checksum is wrong, so it has been cut short or altered")

// Reader reads an archive whose checksum is right.
type Reader struct {
	Head
	records *bufio.Reader
}

// Open checks a whole archive, and reads its head.
func Open(file io.ReaderAt, size int64) (*Reader, error) {
	start := make([]byte, len(magic)+1)
	switch _, err := file.ReadAt(start, 0); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case !Begins(file):
		return nil, errors.New("it is not a Wayfare backup")
	}
	end := size - sha256.Size
	if err := verify(file, end); err != nil {
		return nil, err
	}
	if found := start[len(magic)]; found != format {
		return nil, fmt.Errorf("it has format %d and this build knows only %d: use a newer wayfare", found, format)
	}
	unpacked, err := gzip.NewReader(io.NewSectionReader(file, int64(len(start)), end-int64(len(start))))
	if err != nil {
		return nil, malformed(err)
	}
	r := &Reader{records: bufio.NewReader(unpacked)}
	return r, malformed(r.readHead())
}

func verify(file io.ReaderAt, end int64) error {
	if end <= int64(len(magic)) {
		return errAltered
	}
	digest, stated := sha256.New(), make([]byte, sha256.Size)
	if _, err := io.Copy(digest, io.NewSectionReader(file, 0, end)); err != nil {
		return err
	}
	if _, err := io.ReadFull(io.NewSectionReader(file, end, sha256.Size), stated); err != nil {
		return err
	}
	if !bytes.Equal(digest.Sum(nil), stated) {
		return errAltered
	}
	return nil
}

func malformed(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("it is malformed: %w", err)
}

func (r *Reader) readHead() error {
	in, err := r.next()
	if err != nil {
		return err
	}
	if in.Byte() != kindHead {
		return errors.New("it has no head")
	}
	r.Head = Head{Schema: int64(in.UintUpTo(math.MaxInt64)), Taken: time.UnixMilli(in.Int()), Rows: int64(in.UintUpTo(math.MaxInt64))}
	return in.Finish()
}

// next returns io.EOF after the last record. It takes no more memory than the record really has.
func (r *Reader) next() (in wire.Reader, err error) {
	size, err := binary.ReadUvarint(r.records)
	if err != nil {
		return in, err
	}
	if size > maxRecord {
		return in, fmt.Errorf("a record has %d bytes, and the limit is %d", size, maxRecord)
	}
	record, err := io.ReadAll(io.LimitReader(r.records, int64(size)))
	if err == nil && uint64(len(record)) < size {
		err = io.ErrUnexpectedEOF
	}
	return wire.NewReader(record), err
}

// Feed gives sink the tables and their rows.
func (r *Reader) Feed(sink database.Sink) error {
	for rows := int64(0); ; {
		in, err := r.next()
		switch {
		case errors.Is(err, io.EOF) && rows == r.Rows:
			return nil
		case errors.Is(err, io.EOF):
			return malformed(fmt.Errorf("it has %d rows, and its head says %d", rows, r.Rows))
		case err != nil:
			return malformed(err)
		}
		switch kind := in.Byte(); kind {
		case kindTable:
			err = feedTable(&in, sink)
		case kindRow:
			rows, err = rows+1, feedRow(&in, sink)
		default:
			err = malformed(fmt.Errorf("it has a record of kind %d", kind))
		}
		if err != nil {
			return err
		}
	}
}

// maxColumns is far above any table's.
const maxColumns = 256

func feedTable(in *wire.Reader, sink database.Sink) error {
	name, columns := in.Text(), make([]string, in.UintUpTo(maxColumns))
	for i := range columns {
		columns[i] = in.Text()
	}
	if err := in.Finish(); err != nil {
		return malformed(err)
	}
	return sink.Table(name, columns)
}

func feedRow(in *wire.Reader, sink database.Sink) error {
	values := make([]any, in.UintUpTo(maxColumns))
	for i := range values {
		switch tag := in.Byte(); tag {
		case tagNull:
		case tagInteger:
			values[i] = in.Int()
		case tagText:
			values[i] = in.Text()
		case tagBinary:
			values[i] = append([]byte{}, in.Bytes()...)
		default:
			return malformed(fmt.Errorf("it has a value of type %d", tag))
		}
	}
	if err := in.Finish(); err != nil {
		return malformed(err)
	}
	return sink.Row(values)
}
