package room

import (
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/atlas"
)

const (
	// pageLength and maxListedText keep a page far below a frame's limit, whatever the region.
	pageLength    = 10
	maxListedText = 400
	// listingTicks is the least time between one player's pages.
	listingTicks = physics.TickRate / 10
)

// browsing is the page that a player has last asked for.
type browsing struct {
	wanted, rooms bool
	page          int
	notBefore     uint64
}

func (r *Room) sendListing(p *player) {
	if b := &p.browsing; b.wanted && r.state.Tick >= b.notBefore && r.knowsAccess(r.travelerKey(p.traveler)) {
		b.wanted, b.notBefore = !p.viewer.List(r.listing(p)), r.state.Tick+listingTicks
	}
}

func (r *Room) listing(p *player) host.Listing {
	sites, here := r.site.Worlds()
	if p.browsing.rooms {
		sites, here = r.site.Rooms()
	}
	pages := (len(sites) + pageLength - 1) / pageLength
	page := min(p.browsing.page, pages)
	if page <= 0 {
		page = here/pageLength + 1
	}
	listing := host.Listing{Rooms: p.browsing.rooms, Page: uint32(page), Pages: uint32(pages)}
	if refusal := r.menuRefusal(); refusal != "" {
		listing.Refusal = "You cannot travel from the menu: " + refusal + "."
	}
	for i := (page - 1) * pageLength; i < min(page*pageLength, len(sites)); i++ {
		d := host.Destination{ID: sites[i].World(), Title: clipped(sites[i].Title), Here: i == here}
		rooms := r.site.Destinations(level.Route{World: d.ID})
		if listing.Rooms {
			d.ID, rooms = string(sites[i].ID), []journal.RoomID{sites[i].ID}
		}
		if d.Lock = clipped(r.lockOf(p, sites[i])); d.Lock == "" && !d.Here {
			d.Lock = r.obstacleToAll(r.travelerKey(p.traveler), rooms)
		}
		listing.Destinations = append(listing.Destinations, d)
	}
	return listing
}

// lockOf returns what a player lacks to enter a site, or "".
func (r *Room) lockOf(p *player, site *atlas.Site) string {
	return r.state.Lacks(p.traveler, &site.Runs().Requires)
}

// menuRefusal returns why nobody can leave this room by the menu, or "".
func (r *Room) menuRefusal() string {
	if r.site.Blueprint.Level.NoMenuTravel {
		return "this world is left only by its doorways"
	}
	return ""
}

func clipped(text string) string {
	if len(text) <= maxListedText {
		return text
	}
	return strings.ToValidUTF8(text[:maxListedText], "") + "…"
}
