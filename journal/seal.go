package journal

// A sealed blob is one byte that numbers its format, the body, and the
// little-endian xxHash64 of both. A format never changes once released: a new
// field takes a new number, and the decoder keeps reading the old ones.

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/wayfare/wayfare/internal/wire"
)

const sealBytes = 8

var errChecksum = errors.New("the checksum does not match")

// seal appends the checksum to b, which starts with its format.
func seal(b []byte) []byte { return binary.LittleEndian.AppendUint64(b, xxhash.Sum64(b)) }

// unseal returns a reader of the body, which has already failed if the blob is bad.
func unseal(data []byte, format byte) wire.Reader {
	end := max(len(data)-sealBytes, 0)
	r := wire.NewReader(data[:end])
	if end == 0 || binary.LittleEndian.Uint64(data[end:]) != xxhash.Sum64(data[:end]) {
		r.Fail(errChecksum)
	} else if got := r.Byte(); got != format {
		r.Fail(fmt.Errorf("it has format %d, and this build reads format %d", got, format))
	}
	return r
}
