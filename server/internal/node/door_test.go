package node_test

import (
	"cmp"
	"context"
	"net/http"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/agency"
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/lobby"
	"github.com/wayfare/wayfare/server/internal/node"
)

func init() {
	node.OpenDoor = func(ctx context.Context, n *node.Node) node.Door {
		return door{lobby.New(ctx, lobby.ConfigOf(n, lobby.Policy{})), n}
	}
}

type door struct {
	*lobby.Lobby
	node *node.Node
}

func (d door) Ticket(ctx context.Context, credential string, in journal.RoomID) (string, string, error) {
	ask := d.Continue
	if credential == "" {
		ask = d.Enter
	}
	grant, err := ask(ctx, lobby.Caller{Bearer: credential}, lobby.Request{Room: atlas.ShortName(in)})
	if err != nil {
		return "", "", err
	}
	return grant.Ticket, cmp.Or(grant.Credential, credential), nil
}

func (d door) Agents(most int) http.Handler {
	return agency.New(agency.Config{Lobby: d.Lobby, Release: d.node.Release, MaxAgents: most, Log: d.node.Log})
}
