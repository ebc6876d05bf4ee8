package game

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/wayfare/wayfare/journal"
)

// Route answers an HTTP request, on a goroutine of its own. The store is the one that rooms commit to.
type Route func(w http.ResponseWriter, r *http.Request, store *Store)

// ours are the first parts of the paths that Wayfare serves, or has set aside.
var ours = []string{"account", "admin", "agent", "assets", "connect", "debug", "edit", "healthz", "livez", "lobby", "metrics", "play", "readyz", "releases", "schema"}

// checkRoutes reports the first pattern that is malformed, or clashes with another or with ours.
func (g *Game) checkRoutes() error {
	mux := http.NewServeMux()
	for _, pattern := range slices.Sorted(maps.Keys(g.Routes)) {
		if err := register(mux, pattern); err != nil {
			return err
		}
		_, path, _ := strings.Cut(pattern, "/")
		switch first, _, _ := strings.Cut(path, "/"); {
		case g.Routes[pattern] == nil:
			return fmt.Errorf("the route %q is nil", pattern)
		case first == "" || strings.Contains(first, "{"):
			return fmt.Errorf("the route %q would hide Wayfare's page: start its path with a word of your own, like /scores", pattern)
		case strings.Contains(first, "."):
			return fmt.Errorf("the route %q could hide a file of Wayfare's page: leave the dot out of its path's first part", pattern)
		case slices.Contains(ours, first):
			return fmt.Errorf("the route %q clashes with Wayfare's own /%s; taken: /%s", pattern, first, strings.Join(ours, ", /"))
		}
	}
	return nil
}

// register turns the panic with which a mux refuses a pattern into an error.
func register(mux *http.ServeMux, pattern string) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the route %q cannot be served: %v", pattern, p)
		}
	}()
	mux.Handle(pattern, http.NotFoundHandler())
	return nil
}

func (g *Game) mount(mux *http.ServeMux, records *journal.Store, region string) {
	store := &Store{records, region}
	for pattern, route := range g.Routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { route(w, r, store) })
	}
}
