package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"

	"github.com/wayfare/wayfare/internal/bounded"
	"github.com/wayfare/wayfare/journal"
)

// LetsEncrypt is the directory of the usual authority.
const LetsEncrypt = certmagic.LetsEncryptProductionCA

// Order says which certificate to keep, and from whom.
type Order struct {
	Domain, Email string
	// Directory is the authority's URL, and Roots a PEM file by which to trust that, if the system does not.
	Directory, Roots string
	// Host and Port are where the server listens. Challenges are answered there, and certmagic opens no port of its own.
	Host string
	Port int
}

// Automatic obtains and renews a certificate. All nodes share it through the journal, and any can answer a challenge.
type Automatic struct {
	domain string
	cache  *certmagic.Cache
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

// NewAutomatic asks nothing of the authority yet. It must be closed.
func NewAutomatic(order Order, store *journal.Store, log *slog.Logger) (*Automatic, error) {
	roots, err := readRoots(order.Roots)
	if err != nil {
		return nil, err
	}
	a, quiet := &Automatic{domain: order.Domain}, zap.NewNop()
	a.cache = certmagic.NewCache(certmagic.CacheOptions{
		Logger: quiet, GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return a.magic, nil },
	})
	a.magic = certmagic.New(a.cache, certmagic.Config{Logger: quiet, Storage: &storage{store: store}, OnEvent: logEvents(log.With("domain", order.Domain))})
	a.issuer = certmagic.NewACMEIssuer(a.magic, certmagic.ACMEIssuer{
		Logger: quiet, CA: order.Directory, Email: order.Email, Agreed: true, TrustedRoots: roots,
		ListenHost: order.Host, AltHTTPPort: order.Port, AltTLSALPNPort: order.Port,
	})
	a.magic.Issuers = []certmagic.Issuer{a.issuer}
	return a, nil
}

func readRoots(file string) (*x509.CertPool, error) {
	if file == "" {
		return nil, nil
	}
	text, err := bounded.ReadFile(file, maxFileBytes)
	if err != nil {
		return nil, fmt.Errorf("cannot read the authority's roots: %w", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no PEM certificate", file)
	}
	return roots, nil
}

func logEvents(log *slog.Logger) func(context.Context, string, map[string]any) error {
	return func(ctx context.Context, event string, data map[string]any) error {
		switch {
		case event == "cert_obtained":
			log.Info("certificate obtained", "renewal", data["renewal"])
		case event == "cert_failed" && ctx.Err() == nil:
			log.Error("no certificate yet, and it will be asked for again; check that the domain leads here, on TCP port 443 or 80", "error", data["error"])
		}
		return nil
	}
}

// Start keeps the certificate current in the background, until ctx ends.
func (a *Automatic) Start(ctx context.Context) error {
	return a.magic.ManageAsync(ctx, []string{a.domain})
}

// Close stops the renewals.
func (a *Automatic) Close() { a.cache.Stop() }

// Certificate returns the domain's or a challenge's, and nil for another name or while there is none.
func (a *Automatic) Certificate(hello *tls.ClientHelloInfo) *tls.Certificate {
	certificate, _ := a.magic.GetCertificate(hello)
	return certificate
}

// Stored returns the domain's certificate as the journal has it. It asks nobody for one.
func (a *Automatic) Stored(ctx context.Context) (*x509.Certificate, error) {
	text, err := a.magic.Storage.Load(ctx, certmagic.StorageKeys.SiteCert(a.issuer.IssuerKey(), a.domain))
	if err != nil {
		return nil, err
	}
	block, _ := pem.Decode(text)
	if block == nil {
		return nil, fmt.Errorf("the stored certificate of %s is %w", a.domain, journal.ErrDamaged)
	}
	return x509.ParseCertificate(block.Bytes)
}

// Challenges answers the authority's challenges over plain http, and passes all else on.
func (a *Automatic) Challenges(next http.Handler) http.Handler {
	return a.issuer.HTTPChallengeHandler(next)
}
