package cli_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/internal/testdb"
)

func TestACrossingOutlastsACutDatabaseLinkAndIsAppliedOnce(t *testing.T) {
	for _, delivered := range []bool{false, true} {
		t.Run(fmt.Sprint("COMMIT delivered: ", delivered), func(t *testing.T) {
			t.Parallel()
			database := testdb.URL(t)
			link := testdb.NewRelay(t, database)
			world := write(t, "hall.json", `{"format": 1, "id": "hall", "terrain": {"size": [64, 64], "cell": 1}, "doorways": [{"id": "door", "position": [0, 0, -3], "reach": 20}]}`)
			url, _ := serve(t, "--database", link.URL, "--world", world)
			v := visit(t, url)
			home, key := v.room, v.self().Key
			version := func() int { return versionOf(t, database, key) }

			link.Arm(testdb.Cut{Mention: key, Deliver: delivered, Lasts: 5 * time.Second})
			v.client.Press(sim.Interact)
			v.until("the cut", func() bool { return link.Down() && v.room != home && v.self() != nil })
			// This client does not predict, so what it sees move has moved in the room.
			start := v.self().Pose.Position
			v.client.Steer(0, 1)
			v.until("a walk", func() bool { return v.self().Pose.Position.Sub(start).Length() > 2 })
			v.client.Steer(0, 0)
			if stored := version() == 2; stored != delivered || !link.Down() {
				t.Fatalf("the walk has ended with the crossing stored: %v, and the link down: %v", stored, link.Down())
			}

			// The way back opens only once the first crossing has its receipt. Until then a press waits, or is refused.
			v.notices = nil
			v.client.Press(sim.Interact)
			v.until("the way back", func() bool {
				if len(v.notices) > 0 && !link.Down() {
					v.notices = nil
					v.client.Press(sim.Interact)
				}
				return v.room == home && version() >= 3
			})
			if got := version(); got != 3 || v.closed != nil || link.Down() {
				t.Errorf("after one enrolment and two crossings the row is at version %d, and the player was told %+v", got, v.closed)
			}
			if r := run(t, "audit", "--database", database); r.status != 0 {
				t.Errorf("got %+v", r)
			}
		})
	}
}

func versionOf(t *testing.T, database, key string) (version int) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close(t.Context()) }()
	if err := conn.QueryRow(t.Context(), `SELECT version FROM things WHERE key = $1`, key).Scan(&version); err != nil {
		t.Fatal(err)
	}
	return version
}
