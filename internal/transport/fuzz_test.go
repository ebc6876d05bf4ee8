package transport

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"
)

func FuzzOffer(f *testing.F) {
	f.Add([]byte(`{"url": "https://[::1]:7420/play", "certificateHashes": ["8c1f", "d04a"]}`))
	f.Add([]byte(`{"url": "http://game.example"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		o, err := readOffer(bytes.NewReader(data))
		if err != nil {
			return
		}
		encoded, err := json.Marshal(o)
		check(t, err)
		again, err := readOffer(bytes.NewReader(encoded))
		if len(encoded) <= maxOfferBytes && (err != nil || !reflect.DeepEqual(o, again)) || !strings.HasPrefix(strings.ToLower(o.URL), "https://") {
			t.Errorf("%+v became %+v: %v", o, again, err)
		}
	})
}

func FuzzOrigin(f *testing.F) {
	f.Add("https://game.example:8443")
	f.Add("http://udp.example:4433/")
	f.Add("https://[::1]:8443")
	f.Fuzz(func(t *testing.T, origin string) {
		admitted := Public{Origin: "https://game.example:8443"}.admits(&http.Request{Host: "udp.example:4433", Header: http.Header{"Origin": {origin}}})
		switch strings.TrimSuffix(strings.ToLower(origin), "/") {
		case "", "https://game.example:8443", "https://udp.example:4433", "http://udp.example:4433":
		default:
			if admitted {
				t.Errorf("%q was admitted", origin)
			}
		}
	})
}

// FuzzSniffer checks that whatever comes is told apart by its first byte and
// passed on whole, and that its place is freed.
func FuzzSniffer(f *testing.F) {
	f.Add([]byte("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"))
	f.Add([]byte{tlsHandshakeRecord, 3, 1, 0, 0})
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, data []byte) {
		s := &sniffer{config: new(tls.Config), places: newPlaces(1, Share{}), patience: time.Minute, accepted: make(chan net.Conn, 1)}
		near, far := net.Pipe()
		classified := make(chan struct{})
		go func() {
			// Unlike a socket, a pipe takes no deadline once its other end is closed.
			if _, _ = far.Write(data); len(data) > 0 {
				<-classified
			}
			_ = far.Close()
		}()
		s.classify(near, s.places.take(near.RemoteAddr()))
		if close(classified); len(s.accepted) != min(1, len(data)) {
			t.Fatalf("%d connections were accepted", len(s.accepted))
		}
		if len(data) > 0 {
			conn := <-s.accepted
			secured, isTLS := conn.(*tls.Conn)
			if isTLS {
				conn = secured.NetConn()
			}
			if got, _ := io.ReadAll(conn); !bytes.Equal(got, data) || isTLS != (data[0] == tlsHandshakeRecord) {
				t.Errorf("got %q, as TLS: %v", got, isTLS)
			}
			_, _ = conn.Close(), conn.Close()
		}
		if s.places.left != 1 || len(s.places.held) != 0 {
			t.Error("its place was not freed once")
		}
	})
}
