package cli_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/internal/transport"
)

const domain = "game.example"

// startPebble runs an authority that finds every name on this machine, and sends its challenges to two ports.
func startPebble(t *testing.T, httpPort, tlsPort int) (flags []string, roots *x509.CertPool) {
	t.Helper()
	names, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = names.Close() })
	go dns.ActivateAndServe(names, nil, dns.HandlerFunc(func(w dns.ResponseWriter, q *dns.Msg) { //nolint:errcheck // It ends with its socket.
		answer := new(dns.Msg).SetReply(q)
		if asked := q.Question[0]; asked.Qtype == dns.TypeA {
			answer.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: asked.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(answer)
	}))
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	authority := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {}})
	front := wfe.New(quiet, store, va.New(quiet, httpPort, tlsPort, false, names.Addr().String(), store), authority, []string{"pebble"}, false, false, 0, 0)
	server := httptest.NewTLSServer(front.Handler())
	t.Cleanup(server.Close)
	roots = x509.NewCertPool()
	roots.AddCert(authority.GetRootCert(0).Cert)
	return []string{"--acme-directory", server.URL + wfe.DirectoryPath, "--acme-roots", write(t, "roots.pem", pemOf("CERTIFICATE", server.Certificate().Raw))}, roots
}

func pemOf(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func freePort(t *testing.T) int {
	t.Helper()
	listener, err := transport.Listen("127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return listener.Port()
}

// browserAt finds the domain at a port of this machine, and follows no redirect.
func browserAt(port int, roots *x509.CertPool) *http.Client {
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true,
			DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
				return new(net.Dialer).DialContext(ctx, network, fmt.Sprint("127.0.0.1:", port))
			},
		},
	}
}

// awaitTrust returns the certificate of the page, once that is trusted.
func awaitTrust(t *testing.T, browser *http.Client) *x509.Certificate {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		response, err := browser.Get("https://" + domain)
		if err == nil {
			check(t, response.Body.Close())
			return response.TLS.PeerCertificates[0]
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

func TestADomainGetsOneCertificateForAllItsNodes(t *testing.T) {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	for _, challenge := range []string{"tls-alpn-01", "http-01"} {
		stranger := httptest.NewServer(http.NotFoundHandler())
		t.Cleanup(stranger.Close)
		// The authority reaches only the first node, by only one kind of challenge.
		ports := [2]int{freePort(t), freePort(t)}
		httpPort, tlsPort := stranger.Listener.Addr().(*net.TCPAddr).Port, ports[0]
		if challenge == "http-01" {
			httpPort, tlsPort = tlsPort, httpPort
		}
		flags, roots := startPebble(t, httpPort, tlsPort)
		flags = append(flags, "--domain", domain, "--database", testdb.URL(t))
		for _, port := range ports {
			if link, _ := serve(t, append(flags, "--listen", fmt.Sprint("127.0.0.1:", port))...); link != "https://"+domain {
				t.Errorf("it prints %s", link)
			}
		}
		if first, second := awaitTrust(t, browserAt(ports[0], roots)), awaitTrust(t, browserAt(ports[1], roots)); !first.Equal(second) {
			t.Errorf("%s: each node has a certificate of its own", challenge)
		}
		response, err := browserAt(ports[0], roots).Get("http://" + domain + "/?room=a:1")
		check(t, err)
		if check(t, response.Body.Close()); response.Header.Get("Location") != "https://"+domain+"/?room=a:1" {
			t.Errorf("plain http gives %s, %v", response.Status, response.Header)
		}
		visit(t, "http://127.0.0.1:"+strconv.Itoa(ports[0])).walk()
	}
}

// issue replaces the files with a new certificate for the domain, and returns what trusts it.
func issue(t *testing.T, chainFile, keyFile string, lasts time.Duration) *x509.CertPool {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	template := &x509.Certificate{DNSNames: []string{domain}, NotBefore: time.Now().Add(-240 * time.Hour), NotAfter: time.Now().Add(lasts)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	check(t, err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	check(t, err)
	check(t, os.WriteFile(chainFile, []byte(pemOf("CERTIFICATE", der)), 0o600))
	check(t, os.WriteFile(keyFile, []byte(pemOf("PRIVATE KEY", secret)), 0o600))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(pemOf("CERTIFICATE", der)))
	return roots
}

func TestAnOperatorsCertificateIsReadAgainWhenItChanges(t *testing.T) {
	t.Parallel()
	chain, key := write(t, "chain.pem", ""), write(t, "key.pem", "")
	flags := []string{"--listen", "localhost:0", "--data", t.TempDir(), "--cert-file", chain, "--key-file", key}
	refused(t, "are not a certificate and its key", append([]string{"serve"}, flags...)...)

	first := issue(t, chain, key, 240*time.Hour)
	url, _ := serve(t, flags...)
	port, _ := strconv.Atoi(strings.TrimPrefix(url, "https://localhost:"))
	awaitTrust(t, browserAt(port, first))
	second := issue(t, chain, key, 240*time.Hour)
	awaitTrust(t, browserAt(port, second))
	visit(t, "http://localhost:"+strconv.Itoa(port)).walk()
}
