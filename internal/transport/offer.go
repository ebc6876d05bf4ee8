package transport

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
)

const maxOfferBytes = 64 << 10

// offer is the answer to GET /connect.
type offer struct {
	URL string `json:"url"`
	// CertificateHashes are SHA-256, in hex.
	CertificateHashes []string `json:"certificateHashes"`
}

func (s *Server) serveOffer(w http.ResponseWriter, r *http.Request) {
	current, next, err := s.gameCertificates.at(s.now())
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	asked := &url.URL{Scheme: "https", Host: r.Host}
	if r.TLS == nil {
		asked.Scheme = "http"
	}
	host, port := asked.Hostname(), strconv.Itoa(s.Port())
	if s.Public.Forwarded {
		port = portOf(asked)
	}
	// The name localhost may lead to a loopback address that is not bound.
	if local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); ok && host == "localhost" && local.IP.IsLoopback() {
		host = local.IP.String()
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(offer{ // A failure means that the client has gone.
		URL:               "https://" + s.Public.gameAddress(host, port) + playPath,
		CertificateHashes: []string{hashOf(current.Certificate[0]), hashOf(next.Certificate[0])},
	})
}

func fetchOffer(ctx context.Context, client *http.Client, url string) (o offer, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return o, err
	}
	response, err := client.Do(request)
	if err != nil {
		return o, err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	if response.StatusCode != http.StatusOK {
		return o, fmt.Errorf("%s answered %s: is it a Wayfare server?", url, response.Status)
	}
	if o, err = readOffer(response.Body); err != nil {
		return o, fmt.Errorf("%s did not answer as a Wayfare server does: %w", url, err)
	}
	return o, nil
}

func readOffer(body io.Reader) (o offer, err error) {
	if err := json.NewDecoder(io.LimitReader(body, maxOfferBytes)).Decode(&o); err != nil {
		return o, err
	}
	if game, err := url.Parse(o.URL); err != nil || game.Scheme != "https" || game.Hostname() == "" || game.Port() == "" {
		return o, errors.New("the game's address is not like https://HOST:PORT/play")
	}
	return o, nil
}
