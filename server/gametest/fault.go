package gametest

import "github.com/wayfare/wayfare/journal"

// Restart stops the server in good order, and starts it again on the same journal.
// The players who were connected reload their pages.
func (s *Server) Restart() {
	s.t.Helper()
	s.must(s.region.Stop(s.t.Context()))
	s.resume()
}

// Crash is [Server.Restart] after `kill -9`: commits under way are lost, and all
// that is not durable goes back to the last autosave, up to 4 s.
func (s *Server) Crash() {
	s.t.Helper()
	s.must(s.region.Close())
	s.resume()
}

func (s *Server) resume() {
	s.t.Helper()
	s.start()
	var connected []*Player
	for _, p := range s.players {
		if p.connected {
			connected = append(connected, p)
			s.must(p.connect())
		}
	}
	for _, p := range connected {
		p.awaitView()
	}
}

// Move hands a room to another node, live, as when its own is drained. Its players stay connected.
func (s *Server) Move(room string) {
	s.t.Helper()
	s.Until(room+" to move", func() bool {
		moved, err := s.region.Move(s.t.Context(), room)
		s.must(err)
		return moved
	})
}

// Audit saves every room, and fails the test unless the journal passes `wayfare audit`.
func (s *Server) Audit() journal.Report {
	s.t.Helper()
	s.must(s.region.Save(s.t.Context()))
	report, err := s.config.Journal.Audit(s.t.Context())
	s.must(err)
	for _, problem := range report.Problems {
		s.t.Errorf("gametest: audit: %v", problem)
	}
	return report
}
