package editor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/server/internal/draft"
	"github.com/wayfare/wayfare/server/internal/inspect"
)

const (
	// draftRoom stands for the draft, where a room's name would.
	draftRoom = "draft"

	maxQuestionBytes = 64 << 10
	// requestTimeout is long enough for the largest capture or model.
	requestTimeout = time.Minute
)

// Config is what the API is made from.
type Config struct {
	// Opens reports whether a request has the editor's token or the operator's.
	Opens func(*http.Request) bool
	// Inspector answers for the draft, and Ask for a room, like court:1, on whichever node.
	Inspector *inspect.Inspector
	Ask       func(ctx context.Context, room, question string, body []byte) (json.RawMessage, error)
	// Both are nil in `serve`.
	Session *Session
	Notes   *Notes
}

// API serves all paths under /edit/.
type API struct {
	Config
	routes *http.ServeMux
}

// New returns the API.
func New(config Config) *API {
	a := &API{Config: config, routes: http.NewServeMux()}
	a.handle("POST /edit/api/rooms/{room}/{question}", maxQuestionBytes, a.ask)
	a.handle("GET /edit/api/access", 0, func(*http.Request, []byte) (any, error) { return map[string]bool{"editing": a.Session != nil}, nil })
	if a.Session != nil {
		a.addEditing()
	}
	a.routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		answer(w, http.StatusNotFound, failure{Error: fmt.Sprintf("there is no route %s %.80q here", r.Method, r.URL.Path)})
	})
	return a
}

// ServeHTTP refuses every request that lacks a token. No cookie stands for one, so no other site's page can use it.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if !a.Opens(r) {
		w.Header().Set("WWW-Authenticate", `Bearer realm="editor"`)
		answer(w, http.StatusUnauthorized, failure{Error: "this needs the token in the address that `wayfare edit` prints, or the operator's"})
		return
	}
	a.routes.ServeHTTP(w, r)
}

func (a *API) ask(r *http.Request, body []byte) (any, error) {
	room, question, s := r.PathValue("room"), r.PathValue("question"), a.Session
	if room != draftRoom || s == nil {
		return a.Ask(r.Context(), room, question, body)
	}
	s.mu.Lock()
	take, err := s.census, s.offer(r.Context())
	s.mu.Unlock()
	if err != nil {
		return nil, err
	}
	census, err := take()
	if err != nil {
		return nil, err
	}
	return a.Inspector.Answer(r.Context(), inspect.Subject{Census: census, File: s.Saved}, question, body)
}

// download is an answer that is not JSON.
type download struct {
	contentType, name string
	data              []byte
}

type failure struct {
	Error    string    `json:"error"`
	Problems []Problem `json:"problems,omitempty"`
}

func (a *API) handle(pattern string, limit int64, serve func(r *http.Request, body []byte) (any, error)) {
	a.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		body, whole := readBody(r, limit)
		if !whole {
			answer(w, http.StatusRequestEntityTooLarge, failure{Error: fmt.Sprintf("the body is cut short, or too large; allowed: up to %d bytes", limit)})
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		result, err := serve(r.WithContext(ctx), body)
		if err != nil {
			refuse(w, err)
		} else if file, isFile := result.(download); isFile {
			w.Header().Set("Content-Type", file.contentType)
			w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", file.name))
			_, _ = w.Write(file.data) // A failure means that the editor has gone.
		} else {
			answer(w, http.StatusOK, result)
		}
	})
}

func readBody(r *http.Request, limit int64) (body []byte, whole bool) {
	if r.ContentLength > limit {
		return nil, false
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, limit+1))
	return body, err == nil && int64(len(body)) <= limit
}

func refuse(w http.ResponseWriter, err error) {
	switch problems, broken := errors.AsType[assets.Problems](err); {
	case errors.Is(err, draft.ErrStale):
		answer(w, http.StatusConflict, failure{Error: err.Error()})
	case broken:
		f := failure{Error: "the world has problems, starting with " + problems[0].String()}
		for _, p := range problems[:min(len(problems), maxProblems)] {
			f.Problems = append(f.Problems, problemOf(p, false))
		}
		answer(w, http.StatusUnprocessableEntity, f)
	default:
		answer(w, http.StatusBadRequest, failure{Error: err.Error()})
	}
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // A failure means that the editor has gone.
}
