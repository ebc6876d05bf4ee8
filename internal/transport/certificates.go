package transport

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"fmt"
	"io"
	"math/big"
	"net"
	"sync"
	"time"
)

const (
	// Browsers trust a certificate by its hash only if it lasts 14 days at most.
	gamePeriod = 5 * 24 * time.Hour
	// A player accepts the page's certificate by hand. Were it to change, an open page
	// could not even ask for the game's new hashes. Apple's systems allow 825 days.
	pagePeriod = 800 * 24 * time.Hour
	// clockMargin is how wrong a client's clock may be.
	clockMargin = 24 * time.Hour
)

// certificates makes self-signed certificates as they are needed. Each is used for one period, and
// announced in the one before. It follows from the seed and the time alone, so a restart changes
// none, and nodes behind one address show the same.
type certificates struct {
	period time.Duration
	seed   []byte

	mu            sync.Mutex
	current, next *tls.Certificate
	number        int64 // Of the current one's period.
}

// at returns the certificate to use now, and the one that will follow it.
func (c *certificates) at(now time.Time) (current, next *tls.Certificate, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if number := now.Unix() / int64(c.period.Seconds()); c.current == nil || number != c.number {
		if current, err = c.derive(number); err != nil {
			return nil, nil, err
		}
		if next, err = c.derive(number + 1); err != nil {
			return nil, nil, err
		}
		c.current, c.next, c.number = current, next, number
	}
	return c.current, c.next, nil
}

// getter returns a tls.Config's GetCertificate.
func (c *certificates) getter(now func() time.Time) func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	return func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		current, _, err := c.at(now())
		return current, err
	}
}

func (c *certificates) derive(number int64) (*tls.Certificate, error) {
	const scalarBytes, serialBytes = 32, 16
	material, err := hkdf.Key(sha256.New, c.seed, nil, fmt.Sprint("wayfare certificate ", c.period, " ", number), scalarBytes+serialBytes)
	if err != nil {
		return nil, err
	}
	material[0] &= 0x7f // It must be below the curve's order.
	key, err := ecdsa.ParseRawPrivateKey(elliptic.P256(), material[:scalarBytes])
	if err != nil {
		return nil, fmt.Errorf("making a key: %w", err)
	}
	start := time.Unix(number*int64(c.period.Seconds()), 0)
	template := &x509.Certificate{
		SerialNumber: new(big.Int).SetBytes(material[scalarBytes:]),
		Subject:      pkix.Name{CommonName: "Wayfare"},
		NotBefore:    start.Add(-clockMargin),
		NotAfter:     start.Add(c.period + clockMargin),
		// Chromium refuses a certificate that has no extension at all.
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), repeatable{key})
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, nil
}

// repeatable signs as in RFC 6979, to the same bytes each time.
type repeatable struct{ *ecdsa.PrivateKey }

func (k repeatable) Sign(_ io.Reader, digest []byte, options crypto.SignerOpts) ([]byte, error) {
	return k.PrivateKey.Sign(nil, digest, options)
}

// UseSeed has the self-signed certificates follow from a secret, and not from chance. Call it before [Server.Serve].
func (s *Server) UseSeed(seed []byte) { s.pageCertificates.seed, s.gameCertificates.seed = seed, seed }

// acmeProtocol is that of an authority's TLS-ALPN-01 challenge.
const acmeProtocol = "acme-tls/1"

func (s *Server) pageTLS() *tls.Config {
	selfSigned := s.pageCertificates.getter(s.now)
	config := &tls.Config{GetCertificate: selfSigned, NextProtos: []string{"h2", "http/1.1"}}
	if s.Certificate != nil {
		config.NextProtos = append(config.NextProtos, acmeProtocol)
		config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			if own := s.Certificate(hello); own != nil {
				return own, nil
			}
			return selfSigned(hello)
		}
	}
	return config
}

func hashOf(der []byte) string {
	sum := sha256.Sum256(der)
	return hex.EncodeToString(sum[:])
}
