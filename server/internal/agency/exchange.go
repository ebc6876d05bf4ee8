package agency

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/wayfare/wayfare/server/agent"
)

// route answers with JSON, with nothing for nil, or with a refusal in plain text.
type route func(context.Context, *http.Request) (any, error)

func (serve route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	ctx, cancel := context.WithTimeout(r.Context(), maxWait)
	defer cancel()
	answer, err := serve(ctx, r)
	switch refusal, refused := errors.AsType[*agent.Error](err); {
	case refused:
		switch refusal.Status {
		case http.StatusUnauthorized:
			w.Header().Set("WWW-Authenticate", "Bearer")
		case http.StatusTooManyRequests:
			w.Header().Set("Retry-After", "1")
		}
		http.Error(w, refusal.Message, refusal.Status)
	case err != nil:
		http.Error(w, "the room did not answer in time", http.StatusServiceUnavailable)
	case answer == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(answer) // A failure means that the agent has gone.
	}
}

func refuse(status int, format string, args ...any) error {
	return &agent.Error{Status: status, Message: fmt.Sprintf(format, args...)}
}

// credentialOf returns "" if the request has none.
func credentialOf(r *http.Request) (string, error) {
	header := r.Header.Get("Authorization")
	scheme, credential, _ := strings.Cut(header, " ")
	if header != "" && (!strings.EqualFold(scheme, "Bearer") || credential == "" || len(credential) > maxCredentialBytes) {
		return "", refuse(http.StatusUnauthorized, `the Authorization header must be "Bearer CREDENTIAL"`)
	}
	return credential, nil
}

// decode reads a body of one JSON object, or none, whatever type it is said to have.
func decode(r *http.Request, into any) error {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBodyBytes+1))
	switch {
	case err != nil:
		return refuse(http.StatusBadRequest, "the body did not arrive whole")
	case len(body) > maxBodyBytes:
		return refuse(http.StatusRequestEntityTooLarge, "a body can have at most %d bytes", maxBodyBytes)
	case len(body) == 0:
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	switch mismatch, mismatched := errors.AsType[*json.UnmarshalTypeError](err); {
	case mismatched && mismatch.Field != "":
		return refuse(http.StatusBadRequest, "%s cannot be a JSON %s", mismatch.Field, mismatch.Value)
	case mismatched, err == nil && len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return refuse(http.StatusBadRequest, "the body must be one JSON object")
	case err != nil:
		return refuse(http.StatusBadRequest, "the body cannot be read: %s", strings.TrimPrefix(err.Error(), "json: "))
	default:
		return nil
	}
}
