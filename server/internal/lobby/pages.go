package lobby

import (
	"fmt"
	"net/http"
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
