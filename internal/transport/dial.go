package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

// dialWebTransport asks client for the game's address and certificate hashes, and trusts those.
func dialWebTransport(ctx context.Context, client *http.Client, pageURL string) (Conn, error) {
	o, err := fetchOffer(ctx, client, strings.TrimSuffix(pageURL, "/")+offerPath)
	if err != nil {
		return nil, err
	}
	hushBufferWarning()
	conn, keep := &webTransport{}, func() bool { return true }
	dialer := webtransport.Transport{
		QUICConfig: quicConfig(),
		TLSClientConfig: &tls.Config{
			NextProtos: []string{http3.NextProtoH3},
			// The hash takes the place of the usual chain of trust.
			InsecureSkipVerify: true,
			VerifyConnection: func(state tls.ConnectionState) error {
				if !slices.Contains(o.CertificateHashes, hashOf(state.PeerCertificates[0].Raw)) {
					return errors.New("the certificate is not one that the server offered")
				}
				return nil
			},
		},
		DialAddr: func(ctx context.Context, address string, tlsConfig *tls.Config, config *quic.Config) (_ *quic.Conn, err error) {
			if conn.quic, err = quic.DialAddr(ctx, address, tlsConfig, config); err == nil {
				// The library waits for the answer to its request whatever becomes of ctx.
				keep = context.AfterFunc(ctx, func() { _ = conn.Close() })
			}
			return conn.quic, err
		},
	}
	_, conn.session, err = dialer.Dial(ctx, o.URL, nil) //nolint:bodyclose // The body is the session.
	if !keep() {
		err = context.Cause(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot reach %s over UDP: %w", o.URL, err)
	}
	if conn.control, err = conn.session.OpenStreamSync(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the control stream: %w", err), conn.Close())
	}
	return conn, nil
}
