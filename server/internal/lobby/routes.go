package lobby

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
)

const maxBodyBytes = 4 << 10

var errManyArrivals = Refuse(Busy, "The server has too many arrivals to see to: try again in a moment.")

// Handle adds a route, with the lobby's limits. Its answer is sent as JSON, and its error as a [RefusalError].
func (l *Lobby) Handle(pattern string, serve func(*http.Request) (answer any, err error)) {
	l.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Type", "application/json")
		answer, err := l.work(r, serve)
		if err != nil {
			refusal := l.Explain(err)
			if refusal.Nodes, answer = l.otherNodes(), refusal; refusal.Retry {
				w.Header().Set("Retry-After", strconv.Itoa(refusal.RetryAfter))
			}
			if refusal.Status() == http.StatusUnauthorized {
				w.Header().Set("WWW-Authenticate", "Bearer")
			}
			w.WriteHeader(refusal.Status())
		}
		_ = json.NewEncoder(w).Encode(answer) // A failure means that the visitor has gone.
	})
}

// work reads the body first, so that a slow sender is not counted as pending work.
func (l *Lobby) work(r *http.Request, serve func(*http.Request) (any, error)) (any, error) {
	if err := l.addresses.request(l.addressOf(r)); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBodyBytes+1))
	switch {
	case err != nil:
		return nil, Refuse(BadRequest, "The body did not arrive whole.")
	case len(body) > maxBodyBytes:
		return nil, Refuse(BadRequest, fmt.Sprintf("A body can have at most %d bytes.", maxBodyBytes))
	case !l.pending.TryAcquire(1):
		return nil, errManyArrivals
	}
	defer l.pending.Release(1)
	ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
	defer cancel()
	r = r.WithContext(ctx)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return serve(r)
}

func (l *Lobby) serveRequest(serve func(context.Context, Caller, Request) (*Grant, error)) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		var q Request
		if err := Decode(r, &q); err != nil {
			return nil, err
		}
		return serve(r.Context(), l.CallerOf(r), q)
	}
}

// CallerOf returns who a request says that it is from.
func (l *Lobby) CallerOf(r *http.Request) Caller {
	return Caller{Bearer: Bearer(r), Address: l.addressOf(r)}
}

// Bearer returns a request's credential, or "". An Authorization header of another scheme is a proxy's, and is ignored.
func Bearer(r *http.Request) string {
	if scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(bearer)
	}
	return ""
}

// Decode reads the body of a request to a route of [Lobby.Handle]: one JSON object, or nothing.
func Decode(r *http.Request, into any) error {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	switch mismatch, mismatched := errors.AsType[*json.UnmarshalTypeError](err); {
	case errors.Is(err, io.EOF):
		return nil
	case mismatched && mismatch.Field != "":
		return Refuse(BadRequest, fmt.Sprintf("The field %s cannot be a JSON %s.", mismatch.Field, mismatch.Value))
	case mismatched, err == nil && !errors.Is(decoder.Decode(new(any)), io.EOF):
		return Refuse(BadRequest, "The body must be one JSON object.")
	case err != nil:
		return Refuse(BadRequest, "The body cannot be read: "+strings.TrimPrefix(err.Error(), "json: ")+".")
	default:
		return nil
	}
}
