package editor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"unicode/utf8"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/server/internal/draft"
	"github.com/wayfare/wayfare/server/internal/inspect"
)

const maxLabelLength = 200

var errNoRevision = errors.New("it needs the revision that it is made on, as GET /edit/api/document gives it")

// request is the body of any change.
type request struct {
	Revision *int         `json:"revision"`
	Label    string       `json:"label"`
	Edits    []draft.Edit `json:"edits"`
	Template string       `json:"template"`
}

func (a *API) addEditing() {
	s := a.Session
	a.handle("GET /edit/api/document", 0, func(r *http.Request, _ []byte) (any, error) {
		had, _ := strconv.Atoi(r.FormValue("after"))
		return s.document(r.Context(), had), nil
	})
	a.handle("GET /edit/api/schema", 0, func(*http.Request, []byte) (any, error) {
		schema, err := assets.JSONSchema("world")
		return json.RawMessage(schema), err
	})
	a.handle("GET /edit/api/notes", 0, func(*http.Request, []byte) (any, error) { return map[string]any{"notes": a.Notes.list()}, nil })
	a.handle("GET /edit/api/preview", 0, func(r *http.Request, _ []byte) (any, error) {
		encoded, err := s.preview(r.Context())
		return download{"application/octet-stream", "preview", encoded}, err
	})
	a.handle("GET /edit/api/export", 0, s.export)
	a.handle("POST /edit/api/models", draft.MaxModelBytes, s.importModel)
	a.handle("POST /edit/api/publish", maxQuestionBytes, s.publish)

	a.handleChange("POST /edit/api/edit", func(_ context.Context, d *draft.Draft, q request) error {
		return d.Change(*q.Revision, q.Label, q.Edits...)
	})
	a.handleChange("POST /edit/api/template", func(_ context.Context, d *draft.Draft, q request) error { return d.StartFrom(*q.Revision, q.Template) })
	a.handleChange("POST /edit/api/undo", func(_ context.Context, d *draft.Draft, q request) error { return d.Undo(*q.Revision) })
	a.handleChange("POST /edit/api/redo", func(_ context.Context, d *draft.Draft, q request) error { return d.Redo(*q.Revision) })
	a.handleChange("POST /edit/api/apply", func(ctx context.Context, d *draft.Draft, q request) error {
		if err := d.Expect(*q.Revision); err != nil {
			return err
		}
		return s.apply(ctx)
	})
	a.handleChange("POST /edit/api/save", func(ctx context.Context, d *draft.Draft, q request) error {
		if err := d.Save(*q.Revision); err != nil || d.Compiled.Level == nil {
			return err
		}
		return s.apply(ctx)
	})
}

func readRequest(body []byte) (q request, err error) {
	switch err := inspect.Decode(body, &q); {
	case err != nil:
		return q, err
	case q.Revision == nil:
		return q, errNoRevision
	case utf8.RuneCountInString(q.Label) > maxLabelLength:
		return q, fmt.Errorf("the label is too long; allowed: up to %d characters", maxLabelLength)
	default:
		return q, nil
	}
}

func (a *API) handleChange(pattern string, do func(context.Context, *draft.Draft, request) error) {
	a.handle(pattern, draft.MaxTextBytes, func(r *http.Request, body []byte) (any, error) {
		q, err := readRequest(body)
		if err != nil {
			return nil, err
		}
		return a.Session.change(r.Context(), func(d *draft.Draft) error { return do(r.Context(), d, q) })
	})
}

func (s *Session) importModel(r *http.Request, glb []byte) (any, error) {
	query := r.URL.Query()
	revision, err := strconv.Atoi(query.Get("revision"))
	if err != nil {
		return nil, errNoRevision
	}
	var on inspect.Point
	if err := on.UnmarshalJSON([]byte("[" + query.Get("on") + "]")); err != nil {
		return nil, fmt.Errorf("on: %w", err)
	}
	var id string
	state, err := s.change(r.Context(), func(d *draft.Draft) (err error) {
		id, err = d.Import(revision, query.Get("name"), glb, on)
		return err
	})
	state.Added = id
	return state, err
}

func (s *Session) export(*http.Request, []byte) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var archive bytes.Buffer
	err := s.draft.Export(&archive)
	return download{"application/zip", s.draft.ID() + ".zip", archive.Bytes()}, err
}

// publish stores the world under its own id, as `wayfare publish` would.
func (s *Session) publish(r *http.Request, body []byte) (any, error) {
	q, err := readRequest(body)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	compiled, err := s.draft.Compiled, s.draft.Expect(*q.Revision)
	s.mu.Unlock()
	if err != nil {
		return nil, err
	} else if compiled.Level == nil {
		return nil, compiled.Problems
	}
	release, err := s.Publish(r.Context(), compiled.Level)
	return map[string]string{"id": compiled.Level.ID, "release": release}, err
}
