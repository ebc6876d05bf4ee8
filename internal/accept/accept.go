// Package accept reads which encodings an HTTP client takes.
package accept

import (
	"net/http"
	"strconv"
	"strings"
)

// Encoding returns the q-value that a request gives an encoding, which is named in lower case. It is acceptable if that is above 0.
func Encoding(r *http.Request, encoding string) float64 {
	wildcard := 0.0
	for item := range strings.SplitSeq(strings.ToLower(strings.Join(r.Header.Values("Accept-Encoding"), ",")), ",") {
		name, parameter, _ := strings.Cut(item, ";")
		weight := 1.0
		if q, ok := strings.CutPrefix(strings.TrimSpace(parameter), "q="); ok {
			weight, _ = strconv.ParseFloat(q, 64) // 0, a refusal, if it is malformed
		}
		switch strings.TrimSpace(name) {
		case encoding:
			return weight
		case "*":
			wildcard = weight
		}
	}
	return wildcard
}
