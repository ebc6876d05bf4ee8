package journal

import (
	"context"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// A room is in play, and its release cannot change, from [Store.Pin] until its final save.
// If it never makes one, it is in play for between these two times after its last save,
// so that its players find it as it was after a crash, a takeover or a move.
const (
	InPlayAtLeast = 60 * time.Second
	inPlayAtMost  = 90 * time.Second
)

// Pin is the release that a room has last run, or been upgraded to.
type Pin struct {
	Room    RoomID
	World   string
	Release string
	InPlay  bool
}

// Runs returns the release that the room runs, or would if it started now.
func (p Pin) Runs(w World) string {
	if p.Release == "" || w.Follows && !p.InPlay {
		return w.Release
	}
	return p.Release
}

const selectPins = `SELECT p.room, p.world, p.release, p.kept_ms > {now} FROM pins p `

func scanPins(found func(Pin)) func(database.Scanner) error {
	return func(s database.Scanner) error {
		var p Pin
		var room string
		err := s.Scan(&room, &p.World, &p.Release, &p.InPlay)
		p.Room = RoomID(room)
		found(p)
		return err
	}
}

// Pin decides which release a room that has just been acquired is to run, and puts it in play.
// It returns ErrUnknown if the world has not been declared, and ErrFenced for a retired writer.
func (s *Store) Pin(ctx context.Context, fence Fence, region, world string) (release string, err error) {
	err = s.db.Transact(ctx, database.Write, func(tx database.Tx) error {
		var held bool
		var worlds []World
		var pin Pin
		err := tx.Run(
			database.Query(`SELECT 1 FROM rooms WHERE id = $1 AND epoch = $2 AND node IS NOT NULL {lock}`,
				string(fence.Room), fence.Epoch).Into(&held, new(int64)),
			lockWorld(region, world, &worlds),
			database.Query(selectPins+`WHERE p.room = $1`, string(fence.Room)).Each(scanPins(func(p Pin) { pin = p })))
		switch {
		case err != nil:
			return err
		case !held:
			return ErrFenced
		case worlds == nil:
			return fmt.Errorf("the world %q is %w", world, ErrUnknown)
		}
		release = pin.Runs(worlds[0])
		return tx.Commit(database.Exec(`INSERT INTO pins (room, region, world, release, kept_ms) VALUES ($1, $2, $3, $4, {now} + $5)
			ON CONFLICT (room) DO UPDATE SET release = excluded.release, kept_ms = excluded.kept_ms`,
			string(fence.Room), region, world, release, inPlayAtMost.Milliseconds()))
	})
	if err != nil {
		return "", fmt.Errorf("pin room %q: %w", fence.Room, err)
	}
	return release, nil
}

// lockWorld orders a pin with new editions and upgrades, so that whoever reads after those misses no room.
func lockWorld(region, world string, into *[]World) database.Statement {
	return database.Query(selectWorlds+`WHERE region = $1 AND id = $2 {lock}`, region, world).Each(scanWorlds(into))
}

// keepInPlay returns the statement that goes with a save. Most of them change no row.
func keepInPlay(fence Fence, final bool) database.Statement {
	const held = ` AND room = $1 AND EXISTS (SELECT 1 FROM rooms WHERE id = $1 AND epoch = $2 AND node IS NOT NULL)`
	if final {
		return database.Exec(`UPDATE pins SET kept_ms = 0 WHERE kept_ms > 0`+held, string(fence.Room), fence.Epoch)
	}
	return database.Exec(`UPDATE pins SET kept_ms = {now} + $3 WHERE kept_ms < {now} + $4`+held,
		string(fence.Room), fence.Epoch, inPlayAtMost.Milliseconds(), InPlayAtLeast.Milliseconds())
}

// Prolong puts back in play the rooms that were so when an outage began, since none could save during it.
func (s *Store) Prolong(ctx context.Context, region string, outage time.Duration) error {
	err := s.run(ctx, database.Write, raiseVersion(region),
		database.Exec(`UPDATE pins SET kept_ms = {now} + $2 WHERE region = $1 AND kept_ms > {now} - $3`,
			region, inPlayAtMost.Milliseconds(), outage.Milliseconds()))
	if err != nil {
		return fmt.Errorf("keep the rooms of region %q in play: %w", region, err)
	}
	return nil
}

func raiseVersion(region string) database.Statement {
	return database.Exec(`UPDATE regions SET version = version + 1 WHERE id = $1`, region)
}
