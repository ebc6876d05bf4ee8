package node

import (
	"net/http"

	"github.com/wayfare/wayfare/server/internal/agency"
)

// Agents returns the routes by which up to so many programs play at once.
func (n *Node) Agents(most int) http.Handler {
	return agency.New(agency.Config{Play: n.Play, Release: n.release, MaxAgents: most, Log: n.Log})
}
