package node

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/journal"
)

func (y *yard) fill(rooms int) (players []*tenant) {
	for i := range rooms {
		players = append(players, y.admit(journal.RoomID(fmt.Sprint("route:test:yard:", i+1)), fmt.Sprint("player", i), false))
	}
	y.wait(time.Second)
	return players
}

func TestALoneNodeSavesAllItsRoomsAtOnce(t *testing.T) {
	const rooms = 3 * drainWorkers
	inTheYard(t, rooms, func(t *testing.T, y *yard) {
		players, began := y.fill(rooms), time.Now()
		if y.must(y.Stop()); time.Since(began) > time.Second {
			t.Errorf("it took %v", time.Since(began))
		}
		for i, site := range y.Atlas.Sites {
			claim, err := y.Journal.Acquire(t.Context(), site.ID, "next")
			if y.must(err); claim.Checkpoint.Tick < 59 || players[i].told() != "The server is stopping." {
				t.Fatalf("%s was saved on tick %d, and its player told %q", site.ID, claim.Checkpoint.Tick, players[i].told())
			}
		}
	})
}

func TestADrainWithNoJournalEndsInTimeAndSaysWhatIsLost(t *testing.T) {
	const rooms = 2 * drainWorkers
	inTheYard(t, rooms, func(t *testing.T, y *yard) {
		players, began := y.fill(rooms), time.Now()
		y.must(y.Journal.Close())
		err := y.Stop()
		if took := time.Since(began); took < drainSaves-saveRetry || took > 25*time.Second || err == nil || !strings.Contains(err.Error(), "not every room could be saved") {
			t.Errorf("it took %v, and gave %v", took, err)
		}
		if told := players[rooms-1].told(); told != "The server is stopping." {
			t.Errorf("a player was told %q", told)
		}
	})
}
