package lobby

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// The page may connect to any address: the game's can differ from its own, and
// it must be able to turn to nodes that were started after it was loaded.
const contentSecurityPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; " +
	"connect-src 'self' http: https: ws: wss:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// Pages returns all the lobby's routes, with client serving the other paths. guard checks
// the origin of requests that do more than fetch the page.
func (l *Lobby) Pages(client http.Handler, guard func(http.Handler) http.HandlerFunc) http.Handler {
	open := http.NewServeMux()
	open.Handle("GET /", client)
	open.HandleFunc("GET /healthz", l.serveHealth)
	open.HandleFunc("GET /readyz", l.serveHealth)
	open.HandleFunc("GET /livez", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprintln(w, "ok")
	})
	guarded := guard(l.routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if _, pattern := l.routes.Handler(r); pattern != "" || r.Method != http.MethodGet && r.Method != http.MethodHead {
			guarded.ServeHTTP(w, r)
		} else {
			open.ServeHTTP(w, r)
		}
	})
}

func (l *Lobby) serveHealth(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if err := l.config.Node.Ready(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

func (l *Lobby) serveRelease(w http.ResponseWriter, r *http.Request) {
	if err := l.addresses.request(l.addressOf(r)); err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
		return
	}
	release := l.config.Node.Release(r.Context(), r.PathValue("hash"))
	if release == nil {
		http.Error(w, "no room here runs that release", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	w.Header().Add("Vary", "Accept-Encoding")
	if len(release) <= maxZippedRelease && acceptsGzip(r) {
		w.Header().Set("Content-Encoding", "gzip")
		release = zipped(release)
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(release))
}

// maxZippedRelease keeps the compressing that is done for each request to some milliseconds.
const maxZippedRelease = 1 << 20

func acceptsGzip(r *http.Request) bool {
	return r.Header.Get("Range") == "" && slices.Contains(strings.Split(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ","), "gzip")
}

func zipped(data []byte) []byte {
	var out bytes.Buffer
	zip := gzip.NewWriter(&out)
	_, _ = zip.Write(data) // A buffer takes all that it is given.
	_ = zip.Close()
	return out.Bytes()
}
