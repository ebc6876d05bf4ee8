package journal

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// StoredRooms returns every room that has been acquired and whose id starts with
// prefix, each with whether it has been marked as dropped.
func (s *Store) StoredRooms(ctx context.Context, prefix string) (map[RoomID]bool, error) {
	rooms := map[RoomID]bool{}
	err := s.run(ctx, database.Scan, database.Query(`SELECT r.id, d.room IS NOT NULL FROM rooms r
		LEFT JOIN dropped_rooms d ON d.room = r.id WHERE substr(r.id, 1, length($1)) = $1`, prefix).Each(scanByRoom(rooms)))
	if err != nil {
		return nil, fmt.Errorf("list the rooms: %w", err)
	}
	return rooms, nil
}

// Census returns how many travelers each room holds, dormant ones included. It reads every row.
func (s *Store) Census(ctx context.Context) (map[RoomID]int, error) {
	travelers := map[RoomID]int{}
	err := s.run(ctx, database.Scan,
		database.Query(`SELECT room, COUNT(*) FROM things WHERE kind = $1 GROUP BY room`, int64(Traveler)).Each(scanByRoom(travelers)))
	if err != nil {
		return nil, fmt.Errorf("count the travelers: %w", err)
	}
	return travelers, nil
}

// MarkDropped records for each room whether an operator has agreed to leave it out of its region.
// It changes nothing of the room itself.
func (s *Store) MarkDropped(ctx context.Context, rooms map[RoomID]bool) error {
	var statements []database.Statement
	for _, room := range slices.Sorted(maps.Keys(rooms)) {
		sql := `DELETE FROM dropped_rooms WHERE room = $1`
		if rooms[room] {
			sql = `INSERT INTO dropped_rooms (room) VALUES ($1) ON CONFLICT (room) DO NOTHING`
		}
		statements = append(statements, database.Exec(sql, string(room)))
	}
	if err := s.run(ctx, database.Write, statements...); err != nil {
		return fmt.Errorf("mark the dropped rooms: %w", err)
	}
	return nil
}

func scanByRoom[T any](into map[RoomID]T) func(database.Scanner) error {
	return func(s database.Scanner) error {
		var room string
		var value T
		err := s.Scan(&room, &value)
		into[RoomID(room)] = value
		return err
	}
}
