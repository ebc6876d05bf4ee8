package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"
	"testing/iotest"
)

func FuzzEnvelope(f *testing.F) {
	for _, seed := range [][]byte{{}, {0}, {1, 2, 3}, {2, 0}, make([]byte, 1+MaxEnvelopePayload), make([]byte, 2+MaxEnvelopePayload)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		sound := len(message) > 0 && len(message) <= 1+16384 && message[0] <= 1
		var reader EnvelopeReader
		for _, cut := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader, iotest.DataErrReader} {
			channel, payload, err := reader.Read(cut(bytes.NewReader(message)))
			if _, refused := errors.AsType[FramingError](err); refused == sound {
				t.Fatalf("a message of %d bytes gave %v", len(message), err)
			}
			if sound && (byte(channel) != message[0] || !bytes.Equal(payload, message[1:])) {
				t.Fatalf("%x was read as channel %d, %x", message, channel, payload)
			}
		}
	})
}

func TestAnEnvelopeThatIsCutShortIsNotDelivered(t *testing.T) {
	cut := fmt.Errorf("reading a frame: %w", io.EOF)
	_, payload, err := new(EnvelopeReader).Read(io.MultiReader(bytes.NewReader([]byte{1, 2}), iotest.ErrReader(cut)))
	if !errors.Is(err, cut) || payload != nil {
		t.Errorf("got %x, %v", payload, err)
	}
}
