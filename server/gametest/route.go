package gametest

import (
	"net/http"
	"net/http/httptest"
)

// Do gives a request to the game's routes, and returns their answer.
func (s *Server) Do(request *http.Request) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	s.routes.ServeHTTP(answer, request)
	return answer
}

// Get returns the body of a route's answer, which must be 200 OK.
func (s *Server) Get(path string) string {
	s.t.Helper()
	answer := s.Do(httptest.NewRequestWithContext(s.t.Context(), http.MethodGet, path, nil))
	if answer.Code != http.StatusOK {
		s.t.Fatalf("gametest: GET %s: status %d: %s", path, answer.Code, answer.Body)
	}
	return answer.Body.String()
}
