//go:build unix

package bench

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os/signal"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/wayfare/wayfare/internal/transport"
)

func benchmarkBare(b *testing.B, size int, sizes datagramSizes) {
	if sizes == (datagramSizes{}) {
		b.Fatal("bare takes its sizes from webtransport: run both, with -bench 'Crowd/128/(webtransport|bare)'")
	}
	server := startServer(b, roleBare, strconv.Itoa(sizes.toClient))
	joinCrowd(b, server.url, transport.WebTransport, size, func(i int, link *crowdLink) crowdClient {
		return &bareClient{link: link, datagram: make([]byte, sizes.toServer), frame: i}
	}).measure(b, server)
}

// bareClient sends on every second frame, as a real one does.
type bareClient struct {
	link     *crowdLink
	datagram []byte
	frame    int
}

func (*bareClient) receiveStream([]byte)   {}
func (*bareClient) receiveDatagram([]byte) {}
func (*bareClient) ready() bool            { return true }
func (*bareClient) setOff()                {}
func (*bareClient) reset()                 {}

func (c *bareClient) update() {
	if c.frame++; c.frame%2 == 0 {
		c.link.SendDatagram(c.datagram)
	}
}

// serveBare discards the datagrams that it receives, and sends every session 30 a second of a size.
func serveBare(size string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	length, err := strconv.Atoi(size)
	if err != nil {
		return err
	}
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	certificate := httptest.NewTLSServer(nil).TLS.Certificates[0]
	page := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"url": "https://%s/play", "certificateHashes": ["%x"]}`, socket.LocalAddr(), sha256.Sum256(certificate.Certificate[0]))
	}))
	server := &webtransport.Server{H3: &http3.Server{
		TLSConfig:  &tls.Config{Certificates: []tls.Certificate{certificate}, NextProtos: []string{http3.NextProtoH3}},
		QUICConfig: &quic.Config{EnableDatagrams: true, EnableStreamResetPartialDelivery: true},
	}}
	var sessions sync.Map
	server.H3.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		session, err := server.Upgrade(w, r)
		if err != nil {
			return
		}
		sessions.Store(session, nil)
		defer sessions.Delete(session)
		for err == nil {
			_, err = session.ReceiveDatagram(context.Background())
		}
	})
	failed := make(chan error)
	go func() { failed <- server.Serve(socket) }()
	fmt.Println(page.URL)
	for ticks, datagram := time.Tick(time.Second/crowdRate), make([]byte, length); ; {
		select {
		case <-ticks:
			for session := range sessions.Range {
				_ = session.(*webtransport.Session).SendDatagram(datagram) // The clients count what arrives.
			}
		case err := <-failed:
			return err
		case <-ctx.Done():
			return nil
		}
	}
}
