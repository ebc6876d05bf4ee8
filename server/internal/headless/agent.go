package headless

import (
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/deputy"
)

// Agent is [agent.Agent] in lockstep: nothing waits, and time passes only in [Region.Tick].
type Agent struct {
	region *Region
	deputy *deputy.Deputy
}

// NewAgent returns an agent that plays nobody yet. Give its client to [Region.Add] or [Region.Connect].
func (r *Region) NewAgent() *Agent {
	a := &Agent{r, deputy.New(r.Fetch, r.network.rules)}
	r.agents = append(r.agents, a)
	return a
}

// Client returns the client that the agent plays through. Its events and views are the agent's to take.
func (a *Agent) Client() *netcode.Client { return a.deputy.Client }

// Observe returns the newest observation, unless it has been read.
func (a *Agent) Observe() (o agent.Observation, ok bool) { return a.deputy.Observe() }

// Intend gives an intent, and returns its number.
func (a *Agent) Intend(intent agent.Intent) (uint64, error) {
	return a.deputy.Intend(intent, a.region.Now())
}
