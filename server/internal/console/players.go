package console

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/accounts"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

// maxListed is how many players one answer has. A search finds the rest.
const maxListed = 200

type playerList struct {
	Players []player `json:"players"`
	// Total counts all that match.
	Total int `json:"total"`
}

type player struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Room   string `json:"room"`
}

func (c *Console) players(r *http.Request) (any, error) {
	travelers, err := c.node.Journal.Present(r.Context())
	list, wanted := playerList{Players: []player{}}, strings.ToLower(r.URL.Query().Get("find"))
	for _, t := range travelers {
		room, inRegion := strings.CutPrefix(string(t.Owner.Room), atlas.Prefix(c.node.Atlas.Region))
		p := player{Player: accounts.Handle(t.Key.Player()), Name: sim.NameIn(t.Payload), Room: room}
		if !inRegion || !strings.Contains(strings.ToLower(p.Player+"\n"+p.Name+"\n"+p.Room), wanted) {
			continue
		}
		if list.Total++; list.Total <= maxListed {
			list.Players = append(list.Players, p)
		}
	}
	return list, err
}

func (c *Console) operator() accounts.Operator { return accounts.Operator{Journal: c.node.Journal} }

type invited struct {
	// Key is set only if the account is new.
	Key string `json:"key,omitempty"`
}

// invite opens a world, a room or else the whole region to an account, which it makes if need be.
func (c *Console) invite(r *http.Request) (any, error) {
	var q struct {
		Account journal.AccountName `json:"account"`
		Place   string              `json:"place"`
	}
	if err := lobby.Decode(r, &q); err != nil {
		return nil, err
	}
	scope := journal.Everywhere
	if q.Place != "" {
		prefix := atlas.Prefix(c.node.Atlas.Region)
		if c.node.Atlas.Site(journal.RoomID(prefix+q.Place)) == nil && c.node.Atlas.Site(journal.RoomID(prefix+q.Place+":1")) == nil {
			return nil, fmt.Errorf("the region has no world or room %.80q", q.Place)
		}
		scope = journal.RoomID(q.Place).Scope()
	}
	err := c.node.Journal.Invite(r.Context(), q.Account, scope)
	if !errors.Is(err, journal.ErrUnknown) {
		return invited{}, err
	}
	key, err := c.operator().Create(r.Context(), q.Account, scope)
	return invited{key}, err
}

func (c *Console) kick(r *http.Request) (any, error) {
	var q struct {
		Player string `json:"player"`
		Reason string `json:"reason"`
	}
	if err := lobby.Decode(r, &q); err != nil {
		return nil, err
	}
	return struct{}{}, c.operator().Kick(r.Context(), accounts.Player(q.Player), q.Reason)
}
