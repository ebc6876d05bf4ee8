package lobby

import (
	"errors"
	"net/http"
	"runtime/debug"
)

// maxGameBodyBytes is the most that a request to a game's route may carry.
const maxGameBodyBytes = 1 << 20

// WithRoutes returns pages with a game's routes before them, under the lobby's rate for each address.
func (l *Lobby) WithRoutes(routes *http.ServeMux, pages http.Handler, guard func(http.Handler) http.HandlerFunc) http.Handler {
	guarded := guard(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer l.survive(w, r)
		if err := l.addresses.request(l.addressOf(r)); err != nil {
			http.Error(w, err.Error(), http.StatusTooManyRequests)
			return
		}
		w.Header().Set("X-Content-Type-Options", "nosniff")
		r.Body = http.MaxBytesReader(w, r.Body, maxGameBodyBytes)
		routes.ServeHTTP(w, r)
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := routes.Handler(r); pattern != "" || r.Method == http.MethodOptions && asksOf(routes, r) {
			guarded(w, r)
		} else {
			pages.ServeHTTP(w, r)
		}
	})
}

// asksOf reports whether a preflight request is about one of the routes.
func asksOf(routes *http.ServeMux, preflight *http.Request) bool {
	_, pattern := routes.Handler(&http.Request{Method: preflight.Header.Get("Access-Control-Request-Method"), Host: preflight.Host, URL: preflight.URL})
	return pattern != ""
}

// survive is deferred around a game's code, whose panic would otherwise be logged only for debugging.
func (l *Lobby) survive(w http.ResponseWriter, r *http.Request) {
	p := recover()
	if err, _ := p.(error); errors.Is(err, http.ErrAbortHandler) {
		panic(p)
	} else if p != nil {
		l.config.Log.Error("a route has panicked", "route", r.Pattern, "panic", p, "stack", string(debug.Stack()))
		http.Error(w, "The server has failed, and its log says why.", http.StatusInternalServerError)
	}
}
