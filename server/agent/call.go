package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

const (
	// maxAnswerBytes is above the routes of the largest world.
	maxAnswerBytes = 64 << 20
	maxErrorBytes  = 4 << 10
)

// Error is a server's refusal.
type Error struct {
	// Status is the HTTP status. After 401 or 410, join again to go on.
	Status  int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%s (HTTP %d)", e.Message, e.Status) }

func call[T any](ctx context.Context, a *Agent, method, path string, question any) (answer T, err error) {
	var body []byte
	if question != nil {
		if body, err = json.Marshal(question); err != nil {
			return answer, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, a.server+path, bytes.NewReader(body))
	if err != nil {
		return answer, err
	}
	request.Header.Set("Content-Type", "application/json")
	if a.credential != "" {
		request.Header.Set("Authorization", "Bearer "+a.credential)
	}
	response, err := a.http.Do(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	if response.StatusCode == http.StatusNoContent {
		return answer, nil
	}
	if response.StatusCode != http.StatusOK {
		message, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBytes)) // The status says enough without it.
		return answer, &Error{response.StatusCode, strings.TrimSpace(string(message))}
	}
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes)); err != nil {
		return answer, err
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return answer, fmt.Errorf("%s did not answer as a Wayfare server does: %w", a.server, err)
	}
	return answer, nil
}
