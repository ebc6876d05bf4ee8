package testdb

import (
	"net"
	"testing"

	"github.com/wayfare/wayfare/internal/testdb/internal/cluster"
)

// Server is a PostgreSQL that one test has to itself, and may crash. It asks for no
// password, so it is for a test that runs in a network namespace of its own.
type Server struct {
	// URL reaches it over TCP.
	URL string

	t       testing.TB
	address string
	cluster *cluster.Cluster
}

// NewServer listens on an IP address until the test ends.
func NewServer(t testing.TB, address string) *Server {
	t.Helper()
	started, err := cluster.StartOn(address)
	stopAtEnd(t, started, err)
	return &Server{URL: tcpURL(address, "5432", "postgres"), t: t, address: address, cluster: started}
}

// Pooled returns a URL that reaches the server through a new PgBouncer in transaction mode.
func (s *Server) Pooled(connections int) string {
	s.t.Helper()
	pooler, err := cluster.StartPooler(s.cluster.URL, s.address, connections)
	stopAtEnd(s.t, pooler, err)
	return tcpURL(s.address, "6432", "pooled")
}

// Crash ends the server with no checkpoint.
func (s *Server) Crash() {
	s.t.Helper()
	if err := s.cluster.Crash(); err != nil {
		s.t.Fatal(err)
	}
}

// Shutdown ends the server in good order.
func (s *Server) Shutdown() {
	s.t.Helper()
	if err := s.cluster.Shutdown(); err != nil {
		s.t.Fatal(err)
	}
}

// Recover starts it again, and waits until it answers.
func (s *Server) Recover() {
	s.t.Helper()
	if err := s.cluster.Recover(); err != nil {
		s.t.Fatal(err)
	}
}

func stopAtEnd(t testing.TB, c *cluster.Cluster, startErr error) {
	t.Helper()
	if startErr != nil {
		t.Fatal(startErr)
	}
	t.Cleanup(func() {
		if err := c.Stop(); err != nil {
			t.Error(err)
		}
	})
}

func tcpURL(address, port, database string) string {
	return "postgres://wayfare@" + net.JoinHostPort(address, port) + "/" + database + "?sslmode=disable"
}
