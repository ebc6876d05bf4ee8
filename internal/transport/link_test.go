package transport

import (
	"testing"
	"time"
)

func TestALinkCountsTheDatagramsThatItCannotSend(t *testing.T) {
	url, _ := startPlaying(t, echo)
	link := NewLink(mustDial(t, oneShot, url, WebTransport))
	defer link.Close()
	link.SendStream([]byte("the server waits for the stream"))
	link.SendDatagram(make([]byte, 6000))
	link.SendDatagram([]byte{1})
	select {
	case got := <-link.Datagrams():
		if len(got) != 1 || link.SendErrors() != 1 {
			t.Errorf("got %d bytes and %d errors", len(got), link.SendErrors())
		}
	case <-time.After(10 * time.Second):
		t.Error("no datagram came back")
	}
}

func TestAFullQueueKeepsTheNewest(t *testing.T) {
	queue, dropped := make(chan []byte, 2), int64(0)
	for i := range byte(5) {
		dropped += offerTo(queue, []byte{i})
	}
	if first, second := <-queue, <-queue; first[0] != 3 || second[0] != 4 || dropped != 3 {
		t.Errorf("kept %v and %v, and dropped %d", first, second, dropped)
	}
}
