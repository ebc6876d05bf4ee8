// Package bounded refuses files and JSON that are too large, before they take the memory.
package bounded

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// ReadFile returns a file of up to limit bytes.
func ReadFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := Read(file, limit)
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		err = &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return data, err
}

// Read returns a file of up to limit bytes, and closes it. Only a pipe or a device has to be read to be found too large.
func Read(file fs.File, limit int) (_ []byte, err error) {
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() <= int64(limit) {
		var data []byte
		if data, err = readAll(io.LimitReader(file, int64(limit)+1), info.Size()); len(data) <= limit {
			return data, err
		}
	}
	return nil, fmt.Errorf("the file is too large; allowed: up to %g MiB", float64(limit)/(1<<20))
}

func readAll(from io.Reader, expected int64) ([]byte, error) {
	if expected <= 0 {
		return io.ReadAll(from)
	}
	data := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	_, err := data.ReadFrom(from)
	return data.Bytes(), err
}
