package journal

import (
	"context"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/journal/internal/database"
)

// surveyOverlap is how long a change may take from its stamp to its commit, and still be in the next survey.
const surveyOverlap = 250 * time.Millisecond

// Holding says which node has a room, and under which epoch.
type Holding struct {
	Fence
	Node NodeID // Empty while the room is parked.
}

// Presence is a listed node, live or not.
type Presence struct {
	Member
	// Lease is how much of it is left, by the database's clock. It is negative once it has run out.
	Lease time.Duration
	// Report is nil unless it has changed.
	Report []byte
}

// Mark is where one survey ends and the next begins. The zero Mark is the beginning of time.
type Mark int64

// Survey is all of a region's nodes, and its rooms that have changed hands.
type Survey struct {
	Nodes []Presence // By number.
	Rooms []Holding
	Next  Mark
}

// Survey reads what has changed in a region's directory since a mark. It may repeat a
// change. It misses one whose commit stalled, so start from the zero Mark now and then.
func (s *Store) Survey(ctx context.Context, region string, since Mark) (Survey, error) {
	var found Survey
	// Rooms first, so that a room's node is missing only if it has gone.
	err := s.run(ctx, database.Heartbeat,
		database.Query(`SELECT {now} - $1`, surveyOverlap.Milliseconds()).Into(nil, &found.Next),
		database.Query(`SELECT id, epoch, COALESCE(node, '') FROM rooms WHERE region = $1 AND changed_ms >= $2`, region, int64(since)).Each(found.scanRoom),
		database.Query(`SELECT id, region, name, number, address, page, build, version, protocol, fingerprint, max_rooms, expires_ms - {now},
			CASE WHEN reported_ms >= $2 THEN report END FROM nodes WHERE region = $1 ORDER BY number`, region, int64(since)).Each(found.scanNode))
	if err != nil {
		return Survey{}, fmt.Errorf("read the directory: %w", err)
	}
	return found, nil
}

func (s *Survey) scanRoom(row database.Scanner) error {
	var h Holding
	err := row.Scan(&h.Room, &h.Epoch, &h.Node)
	s.Rooms = append(s.Rooms, h)
	return err
}

func (s *Survey) scanNode(row database.Scanner) error {
	var p Presence
	var leaseMillis int64
	err := row.Scan(&p.ID, &p.Region, &p.Name, &p.Number, &p.Address, &p.Page, &p.Build, &p.Version, &p.Protocol, &p.Fingerprint, &p.MaxRooms, &leaseMillis, &p.Report)
	p.Lease = time.Duration(leaseMillis) * time.Millisecond
	s.Nodes = append(s.Nodes, p)
	return err
}
