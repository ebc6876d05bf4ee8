package recording

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
)

// maxRatio is the most that DEFLATE can shrink anything by.
const maxRatio = 1032

var (
	errCut     = errors.New("the file is cut short")
	errDamaged = errors.New("the file is damaged")
)

// unpacker is the inverse of packer.
type unpacker struct {
	in     io.Reader
	offset int64 // Of the next part.
	check  uint32

	packed       bytes.Buffer
	decompressor io.ReadCloser
	part         []byte
}

func newUnpacker(in io.Reader) (*unpacker, error) {
	start, err := io.ReadAll(io.LimitReader(in, int64(len(magic))+4))
	number, isRecording := bytes.CutPrefix(start, []byte(magic))
	switch {
	case err != nil:
		return nil, err
	case len(start) == 0:
		return nil, errors.New("the file is empty")
	case !isRecording:
		return nil, errors.New("the file is not a recording; `serve --record` and `sim --record` make those")
	case len(number) < 4:
		return nil, errCut
	}
	if v := binary.LittleEndian.Uint32(number); v != version {
		return nil, fmt.Errorf("the recording has format %d, and this build reads format %d", v, version)
	}
	return &unpacker{in: in, offset: int64(len(start)), decompressor: flate.NewReader(bytes.NewReader(nil))}, nil
}

// next returns a part that is valid until the next call, or io.EOF if the file ends before it.
func (u *unpacker) next() ([]byte, error) {
	err := u.read()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCut
	}
	if errors.Is(err, errCut) || errors.Is(err, errDamaged) {
		return nil, fmt.Errorf("%w, in the part at byte %d", err, u.offset)
	}
	u.offset += int64(partHeadSize + u.packed.Len())
	return u.part, err
}

func (u *unpacker) read() error {
	var head [partHeadSize]byte
	if _, err := io.ReadFull(u.in, head[:]); err != nil {
		return err
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(head[4*i:]) }
	packedSize, size := int64(word(0)), int64(word(1))
	if word(3) != crc32.Checksum(head[:12], castagnoli) || packedSize > 2*maxPart || size > min(maxPart, packedSize*maxRatio) {
		return errDamaged
	}
	// The buffer grows with what is really there, whatever the head claims.
	u.packed.Reset()
	if _, err := io.CopyN(&u.packed, u.in, packedSize); errors.Is(err, io.EOF) {
		return errCut
	} else if err != nil {
		return err
	}
	if u.check = crc32.Update(u.check, castagnoli, u.packed.Bytes()); u.check != word(2) {
		return errDamaged
	}
	u.part = slices.Grow(u.part[:0], int(size))[:size]
	_ = u.decompressor.(flate.Resetter).Reset(bytes.NewReader(u.packed.Bytes()), nil) // It never fails.
	if _, err := io.ReadFull(u.decompressor, u.part); err != nil {
		return errDamaged
	}
	return nil
}
