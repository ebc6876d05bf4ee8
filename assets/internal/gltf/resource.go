package gltf

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/wayfare/wayfare/assets/internal/inside"
)

// load reads the buffers, and the images that are not in one.
func (f *file) load() (err error) {
	f.buffers, f.images = make([][]byte, len(f.Buffers)), make([][]byte, len(f.Images))
	for i := range f.Buffers {
		if f.buffers[i], err = f.loadBuffer(i); err != nil {
			return fmt.Errorf("buffers[%d]: %w", i, err)
		}
	}
	for i := range f.BufferViews {
		if _, _, err := f.view(whole(i)); err != nil {
			return err
		}
	}
	for i, image := range f.Images {
		if image.BufferView != nil {
			_, _, err = f.view(*image.BufferView)
		} else {
			f.images[i], err = f.fetch(image.URI)
		}
		if err != nil {
			return fmt.Errorf("images[%d]: %w", i, err)
		}
	}
	return nil
}

func (f *file) loadBuffer(index int) (data []byte, err error) {
	b := f.Buffers[index]
	if b.URI == "" && index == 0 && f.binary != nil {
		data = f.binary
	} else if data, err = f.fetch(b.URI); err != nil {
		return nil, err
	}
	if len(data) < int(b.ByteLength) {
		return nil, fmt.Errorf("it has %d bytes, but its byteLength is %d", len(data), b.ByteLength)
	}
	return data[:b.ByteLength], nil
}

// view returns the bytes of a buffer view, and its stride, or 0 if it has none.
func (f *file) view(index whole) (data []byte, stride whole, err error) {
	v, err := pick(f.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, 0, err
	}
	b, err := pick(f.buffers, "buffers", v.Buffer)
	if err != nil {
		return nil, 0, fmt.Errorf("bufferViews[%d]: %w", index, err)
	}
	end := v.ByteOffset + v.ByteLength
	if end > whole(len(*b)) {
		return nil, 0, fmt.Errorf("bufferViews[%d] ends at byte %d of a buffer that has %d", index, end, len(*b))
	}
	return (*b)[v.ByteOffset:end], v.ByteStride, nil
}

func (f *file) fetch(uri string) ([]byte, error) {
	const dataScheme = "data:"
	if uri == "" {
		return nil, errors.New("it has no uri")
	}
	if len(uri) > len(dataScheme) && strings.EqualFold(uri[:len(dataScheme)], dataScheme) {
		return decodeData(uri)
	}
	data, err := f.readNamed(decodeName(uri))
	if err != nil {
		return nil, fmt.Errorf("cannot read %.200q: %w", uri, err)
	}
	if f.size += len(data); f.size > MaxBytes {
		return nil, fmt.Errorf("with %.200q the model is too large; allowed: up to %d MiB with its buffers and images", uri, MaxBytes>>20)
	}
	return data, nil
}

// decodeName undoes percent-encoding, once. A name with a stray "%" was never encoded.
func decodeName(uri string) string {
	if name, err := url.PathUnescape(uri); err == nil {
		return name
	}
	return uri
}

// readNamed also tries the other ways to spell an accent, as macOS changes them in the names of files.
func (f *file) readNamed(name string) (data []byte, err error) {
	path, err := inside.Resolve(f.name, name)
	if err != nil {
		return nil, err
	}
	for _, spelling := range []string{path, norm.NFC.String(path), norm.NFD.String(path)} {
		if data, err = inside.Read(f.folder, spelling, MaxBytes); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return data, err
}

func decodeData(uri string) ([]byte, error) {
	kind, payload, _ := strings.Cut(uri, ",")
	payload = decodeName(payload)
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return []byte(payload), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("its embedded data is damaged: %w", err)
	}
	return data, nil
}

// imageType tells an image's media type from its content, as its name may be wrong.
func imageType(data []byte) string {
	switch head := data[:min(len(data), 12)]; {
	case bytes.HasPrefix(head, []byte("\x89PNG")):
		return "image/png"
	case bytes.HasPrefix(head, []byte("\xff\xd8")):
		return "image/jpeg"
	case bytes.HasSuffix(head, []byte("WEBP")):
		return "image/webp"
	case bytes.HasSuffix(head, []byte("ftypavif")):
		return "image/avif"
	default:
		return "application/octet-stream"
	}
}
