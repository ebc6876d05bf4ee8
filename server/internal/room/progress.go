package room

import (
	"github.com/wayfare/wayfare/server/internal/atlas"
	"github.com/wayfare/wayfare/server/internal/party"
)

func (r partyRoom) Keepsakes(string) []string      { return nil }
func (r *Room) grant(party.Grant)                  {}
func (r *Room) menuRefusal() string                { return "" }
func (r *Room) lockOf(*player, *atlas.Site) string { return "" }
