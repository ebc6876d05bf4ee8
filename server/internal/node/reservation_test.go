package node

import (
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/server/internal/room"
)

// reserveAll takes tickets for the second court until it is full, and returns how many there were.
func (g *game) reserveAll() int {
	for places := 0; ; places++ {
		if _, _, err := g.door.Ticket(g.t.Context(), "", secondCourt); err != nil {
			if !strings.Contains(err.Error(), "full") {
				g.t.Fatal(err)
			}
			return places
		}
	}
}

func TestACrossingCannotTakeAPlaceThatALobbyHolds(t *testing.T) {
	onTheCourt(t, func(_ *testing.T, g *game) {
		driver := g.seated()
		key := g.self(driver).Key
		g.reserveAll()
		driver.Steer(1, 0)
		g.run(8 * time.Second)
		g.expect(firstCourt, key, drivingWithLantern)

		// The doorway is tried again only once they have backed away, and by then the tickets have expired.
		driver.Steer(-1, 0)
		g.run(4 * time.Second)
		driver.Steer(0, 0)
		g.run(room.TicketSeconds * time.Second)
		driver.Steer(1, 0)
		g.run(8 * time.Second)
		g.expect(secondCourt, key, drivingWithLantern)
	})
}

func TestALobbyCannotTakeAPlaceThatACrossingHolds(t *testing.T) {
	onTheCourt(t, func(t *testing.T, g *game) {
		driver := g.seated()
		key := g.self(driver).Key
		driver.Steer(1, 0)
		for g.motion(cartKey).Position.Z > -18 {
			g.run(100 * time.Millisecond)
		}
		g.expect(firstCourt, key, drivingWithLantern)
		if places := g.reserveAll(); places != 15 {
			t.Errorf("the lobby got %d of the 16 places", places)
		}
		g.run(2 * time.Second)
		g.expect(secondCourt, key, drivingWithLantern)
	})
}
