package journal

import (
	"context"
	"fmt"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal/internal/database"
)

// Checkpoint is a room's lasting state at one tick.
type Checkpoint struct {
	Release string // the release that the room runs
	Tick    uint64
	Things  []Thing // each key once, with the version of its row
	// Memory is what the room's games keep. It is saved and restored with the things, and no row outranks it.
	Memory []byte
	// Final marks the last save of a room that stops, rather than moves or restarts. It is not read back.
	Final bool
}

// Save replaces the room's checkpoint in one write. It returns ErrFenced for a
// retired writer.
func (s *Store) Save(ctx context.Context, fence Fence, checkpoint Checkpoint) error {
	if err := checkName("room", fence.Room); err != nil {
		return err
	}
	if err := checkpoint.check(); err != nil {
		return fmt.Errorf("save room %q: %w", fence.Room, err)
	}
	data := checkpoint.encode()
	if len(data) > MaxCheckpointBytes {
		return fmt.Errorf("save room %q: %w checkpoint: it has %d bytes, and the limit is %d",
			fence.Room, ErrInvalid, len(data), MaxCheckpointBytes)
	}
	var held bool
	err := s.run(ctx, database.Write, database.Query(`INSERT INTO checkpoints (room, data)
		SELECT id, $3 FROM rooms WHERE id = $1 AND epoch = $2 AND node IS NOT NULL {lock}
		ON CONFLICT (room) DO UPDATE SET data = excluded.data RETURNING 1`, string(fence.Room), fence.Epoch, data).Into(&held, new(int64)),
		keepInPlay(fence, checkpoint.Final))
	if err == nil && !held {
		err = ErrFenced
	}
	if err != nil {
		return fmt.Errorf("save room %q at epoch %d: %w", fence.Room, fence.Epoch, err)
	}
	return nil
}

func (c Checkpoint) check() error {
	if c.Release != "" {
		if err := checkName("release", c.Release); err != nil {
			return err
		}
	}
	seen := make(map[Key]bool, len(c.Things))
	for _, thing := range c.Things {
		if err := thing.check(); err != nil {
			return err
		}
		if seen[thing.Key] {
			return fmt.Errorf("%w checkpoint: it lists %q twice", ErrInvalid, thing.Key)
		}
		seen[thing.Key] = true
	}
	return nil
}

// checkpointFormat 1 is: release, tick, count, then each thing's key, kind, version and payload, then memory.
const checkpointFormat = 1

func (c Checkpoint) encode() []byte {
	const mostOverhead = 32 // varints and checksum, of the whole or of one thing
	size := mostOverhead + len(c.Release) + len(c.Memory)
	for _, t := range c.Things {
		size += mostOverhead + len(t.Key) + len(t.Payload)
	}
	b := append(make([]byte, 0, size), checkpointFormat)
	b = wire.AppendUint(wire.AppendBytes(b, c.Release), c.Tick)
	b = wire.AppendUint(b, uint64(len(c.Things)))
	for _, t := range c.Things {
		b = append(wire.AppendBytes(b, t.Key), byte(t.Kind))
		b = wire.AppendBytes(wire.AppendInt(b, t.Version), t.Payload)
	}
	return seal(wire.AppendBytes(b, c.Memory))
}

// decodeCheckpoint returns payloads that share data's memory.
func decodeCheckpoint(data []byte) (Checkpoint, error) {
	r := unseal(data, checkpointFormat)
	c := Checkpoint{Release: r.Text(), Tick: r.Uint()}
	for n := r.Count(); n > 0 && r.Err() == nil; n-- {
		c.Things = append(c.Things, Thing{Key: Key(r.Text()), Kind: Kind(r.Byte()), Version: r.Int(), Payload: nilIfEmpty(r.Bytes())})
	}
	c.Memory = nilIfEmpty(r.Bytes())
	if err := r.Finish(); err != nil {
		return Checkpoint{}, fmt.Errorf("its checkpoint is %w: %w", ErrDamaged, err)
	}
	return c, nil
}
