package transport

import (
	"bytes"
	"encoding/binary"
	"io"
	"testing"
	"testing/iotest"

	"github.com/coder/websocket"
)

// plainPair returns both ends of a WebSocket with no TLS.
func plainPair(t *testing.T) (server *plainSocket, client *webSocket) {
	t.Helper()
	accepted := make(chan Conn)
	url, _ := startPlaying(t, func(conn Conn) {
		accepted <- conn
		<-t.Context().Done()
	})
	client = mustDial(t, oneShot, url, WebSocket).(*webSocket)
	return (<-accepted).(*plainSocket), client
}

func TestTryingToSendNeverWaitsOrTearsAMessage(t *testing.T) {
	server, client := plainPair(t)
	numbered := func(i int) []byte { return bytes.Repeat(binary.BigEndian.AppendUint32(nil, uint32(i)), 277) }
	taken := 0
	for server.TrySendDatagram(numbered(taken)) {
		taken++
	}
	if taken == 0 {
		t.Fatal("an idle socket took nothing")
	}
	go server.SendDatagram(numbered(taken)) //nolint:errcheck // Its arrival is checked.
	for i := range taken + 1 {
		if got, err := client.ReceiveDatagram(); err != nil || !bytes.Equal(got, numbered(i)) {
			t.Fatalf("datagram %d of %d: %x, %v", i, taken, got, err)
		}
	}
	if _ = server.Close(); server.TrySendDatagram(numbered(0)) {
		t.Error("a closed socket took a datagram")
	}
}

func TestTheRestOfAPartWriteGoesBeforeAnyOther(t *testing.T) {
	near, far := directPair(t)
	long := bytes.Repeat([]byte("1234567"), 2<<20)
	want := append(bytes.Clone(long), "after"...)
	if plain := near.(plainConn); !plain.tryWrite(long) || plain.tryWrite([]byte("between")) {
		t.Fatal("only the first write should have been taken")
	}
	clear(long)
	go func() {
		_, _ = near.Write([]byte("after"))
		_ = near.Close()
	}()
	if got, err := io.ReadAll(far); err != nil || !bytes.Equal(got, want) {
		t.Errorf("read %d bytes: %v", len(got), err)
	}
}

func TestSkimmingSeesAHangUpThatCameWithTheData(t *testing.T) {
	for _, size := range []int{0, 1, skimBytes, 3*skimBytes + 1} {
		near, far := directPair(t)
		sent, got := bytes.Repeat([]byte{7}, size), []byte{}
		_, _ = near.Write(sent)
		_ = near.Close()
		far.(plainConn).skim(func(data []byte) []byte {
			got = append(got, data...)
			return nil
		})
		if n, err := far.Read(make([]byte, 1)); !bytes.Equal(got, sent) || n != 0 || err != io.EOF { //nolint:errorlint // Read gives it bare.
			t.Errorf("of %d bytes %d were skimmed, and then %d read: %v", size, len(got), n, err)
		}
	}
}

func TestWhatSkimmingLeavesIsReadNext(t *testing.T) {
	near, far := directPair(t)
	_, _ = near.Write([]byte("taken left"))
	far.(plainConn).skim(func(data []byte) []byte { return data[len("taken "):] })
	far.(plainConn).skim(func([]byte) []byte { panic("what was left was passed over") })
	_, _ = near.Write([]byte(" later"))
	_ = near.Close()
	if got, err := io.ReadAll(iotest.OneByteReader(far)); string(got) != "left later" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLoopingReceivesEveryShapeOfMessageInOrder(t *testing.T) {
	server, client := plainPair(t)
	const count = 400
	datagram := func(i int) []byte { return bytes.Repeat([]byte{byte(i)}, i*7%150) }
	received, ended := make(chan []byte, count), make(chan error)
	go func() { ended <- server.ReceiveDatagrams(func(d []byte) { received <- bytes.Clone(d) }) }()
	// Bursts of every length, so that reads end both between frames and within them.
	for first, burst := 0, 1; first+burst <= count; first, burst = first+burst, burst+1 {
		for i := first; i < first+burst; i++ {
			if i%11 == 3 {
				_ = writeInFragments(t, client.socket, []byte{1}, datagram(i))
			} else {
				_ = client.SendDatagram(datagram(i))
			}
		}
		for i := first; i < first+burst; i++ {
			if got := <-received; !bytes.Equal(got, datagram(i)) {
				t.Fatalf("datagram %d came as %x", i, got)
			}
		}
	}
	_ = client.socket.Write(t.Context(), websocket.MessageBinary, []byte("\x00stream"))
	if got, err := io.ReadAll(io.LimitReader(server, 6)); string(got) != "stream" {
		t.Errorf("the stream gave %q, %v", got, err)
	}
	if _ = server.Close(); <-ended == nil {
		t.Error("closing ended the loop with no error")
	}
}
