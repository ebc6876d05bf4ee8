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

// Browsers trust a certificate by its hash only if it lasts 14 days at most.
// Each is used for one period and announced in the one before, with a margin
// at either end for clients whose clocks are wrong.
const (
	certificatePeriod = 5 * 24 * time.Hour
	clockMargin       = 24 * time.Hour
)

// certificates makes self-signed certificates as they are needed.
type certificates struct {
	mu            sync.Mutex
	current, next *tls.Certificate
	rotateAt      time.Time
}

// at returns the certificate to use now, and the one that will follow it.
func (c *certificates) at(now time.Time) (current, next *tls.Certificate, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.Before(c.rotateAt) {
		return c.current, c.next, nil
	}
	current, start := c.next, c.rotateAt
	if !now.Before(start.Add(certificatePeriod)) {
		start = now
		if current, err = selfSigned(start); err != nil {
			return nil, nil, err
		}
	}
	if next, err = selfSigned(start.Add(certificatePeriod)); err != nil {
		return nil, nil, err
	}
	c.current, c.next, c.rotateAt = current, next, start.Add(certificatePeriod)
	return current, next, nil
}

func (c *certificates) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	current, _, err := c.at(time.Now())
	return current, err
}

func selfSigned(start time.Time) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("making a key: %w", err)
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "Wayfare"},
		NotBefore: start.Add(-clockMargin),
		NotAfter:  start.Add(certificatePeriod + clockMargin),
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
