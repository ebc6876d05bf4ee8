package transport

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"fmt"
	"net"
	"sync"
	"time"
)

const (
	// Browsers trust a certificate by its hash only if it lasts 14 days at most.
	gamePeriod = 5 * 24 * time.Hour
	// A player accepts the page's certificate by hand. Were it to change, an open
	// page could not even ask for the game's new hashes.
	pagePeriod = 365 * 24 * time.Hour
	// clockMargin is how wrong a client's clock may be.
	clockMargin = 24 * time.Hour
)

// certificates makes self-signed certificates as they are needed. Each is used
// for one period, and announced in the one before.
type certificates struct {
	period time.Duration

	mu            sync.Mutex
	current, next *tls.Certificate
	since         time.Time // The start of the current one's period.
}

// at returns the certificate to use now, and the one that will follow it.
func (c *certificates) at(now time.Time) (current, next *tls.Certificate, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// Clients judge by the wall clock, which may be set, and runs on while a machine sleeps.
	now = now.Round(0)
	start := c.since.Add(c.period)
	switch age := now.Sub(c.since); {
	case age >= 2*c.period || age < -time.Hour:
		start = now
		if current, err = selfSigned(start, c.period); err != nil {
			return nil, nil, err
		}
	case age >= c.period:
		current = c.next
	default:
		return c.current, c.next, nil
	}
	if next, err = selfSigned(start.Add(c.period), c.period); err != nil {
		return nil, nil, err
	}
	c.current, c.next, c.since = current, next, start
	return current, next, nil
}

// getter returns a tls.Config's GetCertificate.
func (c *certificates) getter(now func() time.Time) func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	return func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		current, _, err := c.at(now())
		return current, err
	}
}

func selfSigned(start time.Time, period time.Duration) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("making a key: %w", err)
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "Wayfare"},
		NotBefore: start.Add(-clockMargin),
		NotAfter:  start.Add(period + clockMargin),
		// Chromium refuses a certificate that has no extension at all.
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, nil
}

func hashOf(der []byte) string {
	sum := sha256.Sum256(der)
	return hex.EncodeToString(sum[:])
}
