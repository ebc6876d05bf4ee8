package transport

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestAWebSocketIsReadNoFasterThanItsLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		go func() {
			_, _ = far.Write(make([]byte, 1<<20))
			_ = far.Close()
		}()
		began := time.Now()
		n, err := io.Copy(io.Discard, newThrottledConn(near, near))
		if took := time.Since(began).Round(time.Millisecond); n != 1<<20 || err != nil || took != 6*time.Second {
			t.Errorf("%d bytes took %v: %v", n, took, err)
		}
	})
}
