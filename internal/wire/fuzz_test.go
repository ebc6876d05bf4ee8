package wire_test

import (
	"bytes"
	"testing"

	"github.com/wayfare/wayfare/internal/wire"
)

// copyOut reads what each of some letters stands for, and writes it again.
func copyOut(letters, data []byte) (written []byte, err error) {
	r := wire.NewReader(data)
	for _, letter := range letters {
		switch letter % 6 {
		case 0:
			written = wire.AppendUint(written, r.Uint())
		case 1:
			written = wire.AppendInt(written, r.Int())
		case 2:
			written = wire.AppendBool(written, r.Bool())
		case 3:
			written = wire.AppendFloat(written, r.Float())
		case 4:
			written = wire.AppendBytes(written, r.Bytes())
		default:
			written = append(written, r.Byte())
		}
	}
	return written, r.Finish()
}

func FuzzReader(f *testing.F) {
	f.Add([]byte{0, 1, 2, 3, 4, 5}, []byte("\x80\x01\x03\x01\x00\x00\x80\x3f\x02hi\xff"))
	f.Fuzz(func(t *testing.T, letters, data []byte) {
		first, err := copyOut(letters, data)
		if err != nil {
			return
		}
		if second, err := copyOut(letters, first); err != nil || !bytes.Equal(first, second) || len(first) > len(data) {
			t.Errorf("%x was written as %x, and then as %x, %v", data, first, second, err)
		}
	})
}
