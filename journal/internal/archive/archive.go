// Package archive reads and writes a backup: a journal's tables, in one file that suits both databases.
package archive

// The layout of a file. Numbers are varints, and bytes follow their count.
//
//	file    = "WFBACKUP", format (1 byte), gzip(record...), SHA-256 of all that is before it
//	record  = bytes, which start with its kind:
//	  'H'     first and once: schema, when it was taken (Unix ms, zigzag), rows in all
//	  'T'     a table: name, count, columns
//	  'R'     a row of the last table: count, values
//	value   = 'n' | 'i', number (zigzag) | 't', bytes | 'b', bytes

import (
	"io"
	"time"
)

const (
	magic  = "WFBACKUP"
	format = 1
	// maxRecord holds a row with the largest release.
	maxRecord = 257 << 20

	kindHead, kindTable, kindRow            = 'H', 'T', 'R'
	tagNull, tagInteger, tagText, tagBinary = 'n', 'i', 't', 'b'
)

// Begins reports whether a file begins as an archive does.
func Begins(file io.ReaderAt) bool {
	start := make([]byte, len(magic))
	n, _ := file.ReadAt(start, 0)
	return string(start[:n]) == magic
}

// Head describes an archive.
type Head struct {
	Schema int64
	Taken  time.Time
	Rows   int64
}
