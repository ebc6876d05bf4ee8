package node

import (
	"bytes"
	"fmt"
	"net/http"
	"time"
)

// The page may open WebTransport to any https address, as the game's can differ from its own.
const contentSecurityPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; " +
	"connect-src 'self' https:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"

// Pages returns the node's HTTP routes, with client serving all other paths.
func (n *Node) Pages(client http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", client)
	mux.HandleFunc("GET /healthz", n.serveHealth)
	mux.HandleFunc("GET /releases/{hash}", n.serveRelease)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	})
}

func (n *Node) serveHealth(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if err := n.Ready(); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}

// release returns a level, or the compacted ground of a running room, or nil.
func (n *Node) release(name string) []byte {
	if level := n.Atlas.Release(name); level != nil {
		return level
	}
	for _, slot := range n.running {
		if r := slot.Load(); r != nil && r.room.Load() != nil {
			if ground := r.room.Load().BakedGround(name); ground != nil {
				return ground
			}
		}
	}
	return nil
}

func (n *Node) serveRelease(w http.ResponseWriter, r *http.Request) {
	release := n.release(r.PathValue("hash"))
	if release == nil {
		http.Error(w, "no room here runs that release", http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(release))
}
