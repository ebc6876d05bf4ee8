// Package console is all that needs the operator's token: the console and its API, metrics, and profiles.
package console

import (
	"context"
	_ "embed" // for the page
	"encoding/json"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/server/internal/inspect"
	"github.com/wayfare/wayfare/server/internal/node"
)

const (
	contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	// requestTimeout is long enough to move a room.
	requestTimeout = 15 * time.Second
	maxBodyBytes   = 64 << 10
)

//go:embed console.html
var page []byte

// Console is one node's. Any node's shows and commands the whole region.
type Console struct {
	Inspector *inspect.Inspector
	// Files has, for a world that is being edited, what its rooms' drift is measured from. Set it before serving.
	Files map[string]func() (*level.Level, error)

	node   *node.Node
	token  *Token
	drain  func()
	routes *http.ServeMux
}

// New returns a node's console. drain stops the process as SIGTERM does, and does not wait.
func New(n *node.Node, token *Token, drain func()) *Console {
	c := &Console{Inspector: inspect.New(n.Journal.Asset), node: n, token: token, drain: drain, routes: http.NewServeMux()}
	n.Obey(c.obey)

	process := prometheus.NewRegistry()
	process.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	c.routes.Handle("GET /metrics", promhttp.HandlerFor(prometheus.Gatherers{n.Monitor, process}, promhttp.HandlerOpts{}))

	c.routes.HandleFunc("GET /debug/pprof/", pprof.Index)
	c.routes.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	c.routes.HandleFunc("GET /debug/pprof/trace", pprof.Trace)

	c.routes.HandleFunc("GET /admin", func(w http.ResponseWriter, _ *http.Request) { servePage(w, http.StatusOK) })
	c.handle("GET /admin/api/overview", c.overview)
	c.handle("GET /admin/api/players", c.players)
	c.handle("POST /admin/api/invite", c.invite)
	c.handle("POST /admin/api/kick", c.kick)
	c.handle("GET /admin/api/rooms/{room}/ticks", c.ofRoom(listTicks))
	c.handle("POST /admin/api/rooms/{room}/park", c.ofRoom(parkRoom))
	c.handle("POST /admin/api/rooms/{room}/record", c.ofRoom(recordRoom))
	c.handle("POST /admin/api/nodes/{node}/drain", c.drainNode)
	c.routes.HandleFunc("GET /admin/api/rooms/{room}/replay", c.downloadReplay)
	c.routes.HandleFunc("GET /admin/api/rooms/{room}/traces/{trace}", c.downloadTrace)
	return c
}

// Mount gives the console all paths under its prefixes, so that none of them is ever open by mistake.
func (c *Console) Mount(pages *http.ServeMux) {
	for _, pattern := range []string{"/admin", "/admin/", "/metrics", "/debug/"} {
		pages.Handle(pattern, c)
	}
}

// ServeHTTP refuses every request that lacks the token. No cookie stands for it, so no other site's page can use it.
func (c *Console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	if c.token.Opens(r) {
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		c.routes.ServeHTTP(w, r)
		return
	}
	header.Set("WWW-Authenticate", `Bearer realm="operator"`)
	if r.URL.Path == "/admin" || r.URL.Path == "/admin/" {
		servePage(w, http.StatusUnauthorized) // It holds no facts, and asks for the token.
	} else {
		answer(w, http.StatusUnauthorized, failure{"this needs the operator's token, which `wayfare token` prints"})
	}
}

func servePage(w http.ResponseWriter, status int) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(page) // A failure means that the operator has gone.
}

type failure struct {
	Error string `json:"error"`
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // A failure means that the operator has gone.
}

// handle answers in JSON. An operator may see any error, so all are passed on.
func (c *Console) handle(pattern string, serve func(*http.Request) (any, error)) {
	c.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		if body, err := serve(r.WithContext(ctx)); err != nil {
			answer(w, http.StatusBadRequest, failure{err.Error()})
		} else {
			answer(w, http.StatusOK, body)
		}
	})
}
