package transport

import (
	"bufio"
	"bytes"
	"io"
	"testing"
	"testing/iotest"

	"github.com/coder/websocket"
)

// The library is the other end, and so the judge of both directions.
func TestShortcutsMixWithEveryOtherFrame(t *testing.T) {
	url, _ := startPlaying(t, echo)
	conn := mustDial(t, oneShot, url, WebSocket)
	socket := conn.(*webSocket).socket
	pongs := make(chan error, 1)
	for size := range 300 {
		datagram := bytes.Repeat([]byte{byte(size), 1, 2}, size)[:size]
		if size == 50 {
			go func() { pongs <- socket.Ping(t.Context()) }()
		}
		var err error
		if size%7 == 3 {
			err = writeInFragments(t, socket, []byte{1}, datagram)
		} else {
			err = conn.SendDatagram(datagram)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, err := conn.ReceiveDatagram(); err != nil || !bytes.Equal(got, datagram) {
			t.Fatalf("%d bytes came back as %x, %v", size, got, err)
		}
	}
	go conn.ReceiveDatagram() //nolint:errcheck // It reads the pong, if that is still to come.
	if err := <-pongs; err != nil {
		t.Error(err)
	}
}

func writeInFragments(t *testing.T, socket *websocket.Conn, fragments ...[]byte) error {
	w, err := socket.Writer(t.Context(), websocket.MessageBinary)
	if err != nil {
		return err
	}
	for _, fragment := range fragments {
		if _, err := w.Write(fragment); err != nil {
			return err
		}
	}
	return w.Close()
}

func FuzzShortDatagram(f *testing.F) {
	for _, seed := range []string{"", "\x82\x83abcd`xyNEXT", "\x82\x81abcda", "\x82\x80abcd", "\x82\x83abcd`", "\x82\x01\x01", "\x02\x81abcd`"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		r := bufio.NewReader(iotest.OneByteReader(bytes.NewReader(stream)))
		payload, ok := shortDatagram(r)
		var consumed []byte
		if ok {
			consumed = append([]byte{0x82, 0x80 | byte(1+len(payload))}, stream[2:6]...)
			for i, b := range append([]byte{1}, payload...) {
				consumed = append(consumed, b^stream[2+i%4])
			}
		}
		if rest, _ := io.ReadAll(r); !bytes.Equal(append(consumed, rest...), stream) || len(payload) > 124 {
			t.Fatalf("%x gave %x, %v and left %x", stream, payload, ok, rest)
		}
	})
}
