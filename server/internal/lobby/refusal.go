package lobby

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/wayfare/wayfare/server/internal/node"
)

// Code is the kind of a [RefusalError].
type Code string

// The codes.
const (
	BadRequest    Code = "request"
	BadPassphrase Code = "passphrase"
	BadCredential Code = "credential"
	Forbidden     Code = "forbidden"
	Locked        Code = "locked"
	OtherRegion   Code = "region"
	NoSuchRoom    Code = "room"
	NoSuchJourney Code = "journey"
	Full          Code = "full"
	ManyJourneys  Code = "journeys"
	TooOften      Code = "rate"
	Busy          Code = "busy"
	NoSlot        Code = "release"
	Unavailable   Code = "unavailable"
)

// manners says how each code is answered. A wait, in seconds, means that asking again may help.
var manners = map[Code]struct{ status, wait int }{
	BadRequest:    {http.StatusBadRequest, 0},
	BadPassphrase: {http.StatusUnauthorized, 0},
	BadCredential: {http.StatusUnauthorized, 0},
	Forbidden:     {http.StatusForbidden, 0},
	Locked:        {http.StatusForbidden, 0},
	OtherRegion:   {http.StatusNotFound, 0},
	NoSuchRoom:    {http.StatusNotFound, 0},
	NoSuchJourney: {http.StatusNotFound, 0},
	ManyJourneys:  {http.StatusConflict, 0},
	Full:          {http.StatusConflict, 2},
	TooOften:      {http.StatusTooManyRequests, 1},
	Busy:          {http.StatusServiceUnavailable, 2},
	NoSlot:        {http.StatusServiceUnavailable, 5},
	Unavailable:   {http.StatusServiceUnavailable, 1},
}

// RefusalError is why a visitor does not get in.
type RefusalError struct {
	// Message is for the player, in whole sentences.
	Message string `json:"error"`
	Code    Code   `json:"code"`
	// Retry says that the same request may succeed, in RetryAfter seconds.
	Retry      bool `json:"retry"`
	RetryAfter int  `json:"retryAfter,omitempty"`
	// Offer is a room that has space, when the one asked for has none.
	Offer *Place   `json:"offer,omitempty"`
	Nodes []string `json:"nodes"`
}

// Refuse returns a refusal.
func Refuse(code Code, message string) *RefusalError {
	wait := manners[code].wait
	return &RefusalError{Message: message, Code: code, Retry: wait > 0, RetryAfter: wait}
}

func (r *RefusalError) Error() string { return r.Message }

// Status returns the HTTP status that goes with the refusal.
func (r *RefusalError) Status() int { return manners[r.Code].status }

// worded are the errors that players may read as they are.
var worded = []error{node.ErrNoJournal, node.ErrNoAnswer, node.ErrStopping, node.ErrCutOff, node.ErrNoNode, node.ErrUnstartable, node.ErrCrowded}

// Explain returns what a visitor is told of an error, and logs what they are not.
func (l *Lobby) Explain(err error) *RefusalError {
	if refusal, ok := errors.AsType[*RefusalError](err); ok {
		return new(*refusal)
	}
	if errors.Is(err, node.ErrBusy) {
		const remedy = "raise maxActiveRooms in the region file"
		l.config.Log.Warn("turned a visitor away, as the region is running as many rooms as it may", "remedy", remedy)
		return Refuse(Busy, sentence(node.ErrBusy.Error())+" Try again soon, or ask its operator to "+remedy+".")
	}
	for _, known := range worded {
		if errors.Is(err, known) {
			return Refuse(Unavailable, sentence(known.Error()))
		}
	}
	if !errors.Is(err, context.Canceled) {
		l.config.Log.Warn("cannot admit a visitor", "error", err)
	}
	return Refuse(Unavailable, "The server cannot let you in just now, and its log says why.")
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }
