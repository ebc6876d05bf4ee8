package transport

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"
)

func directPair(t *testing.T) (near, far net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close() //nolint:errcheck // Its one connection is made.
	if near, err = net.Dial("tcp", listener.Addr().String()); err == nil {
		far, err = listener.Accept()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = near.Close(), far.Close() })
	return direct(near), direct(far)
}

func TestADirectConnCarriesMoreThanItsBuffersHold(t *testing.T) {
	near, far := directPair(t)
	sent := bytes.Repeat([]byte("1234567"), 2<<20)
	go func() {
		if n, err := near.Write(sent); n != len(sent) || err != nil {
			t.Errorf("wrote %d bytes: %v", n, err)
		}
		_ = near.Close()
	}()
	if got, err := io.ReadAll(far); err != nil || !bytes.Equal(got, sent) {
		t.Errorf("read %d bytes: %v", len(got), err)
	}
}

func TestADirectConnFailsAsAnyOtherDoes(t *testing.T) {
	near, far := directPair(t)
	buffer := make([]byte, 1)
	if allocations := testing.AllocsPerRun(100, func() { _, _ = near.Write(buffer); _, _ = far.Read(buffer) }); allocations != 0 {
		t.Errorf("a message takes %v allocations", allocations)
	}
	_ = far.SetReadDeadline(time.Now().Add(time.Millisecond))
	if n, err := far.Read(buffer); n != 0 || !errors.Is(err, os.ErrDeadlineExceeded) || !os.IsTimeout(err) {
		t.Errorf("past its deadline: %d, %v", n, err)
	}
	_ = far.Close()
	if n, err := far.Write(buffer); n != 0 || !errors.Is(err, net.ErrClosed) {
		t.Errorf("once closed: %d, %v", n, err)
	}
	if _, err := near.Write(make([]byte, 32<<20)); err == nil {
		t.Error("writing to a peer that has gone succeeded")
	}
}
