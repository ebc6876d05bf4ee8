package netcode

import (
	"fmt"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
)

const (
	// A level that does not come is asked for again, after twice as long each time.
	firstPatience, longestPatience = time.Second, 48 * time.Second
	// maxLevels is how many a client keeps, for when it returns to their rooms.
	maxLevels = 8
)

type release struct {
	hash      string
	level     *level.Level
	blueprint *sim.Blueprint // Nil unless the client predicts.
}

// library holds the levels that a client has, the last used last, and its wait for one that it lacks.
type library struct {
	releases []release
	waiting  bool
	askAt    time.Duration
	patience time.Duration
}

func (l *library) keep(r release) {
	l.releases = append(slices.DeleteFunc(l.releases, func(other release) bool { return other.hash == r.hash }), r)
	l.releases = slices.Delete(l.releases, 0, max(0, len(l.releases)-maxLevels))
}

// LoadLevel takes the bytes that a [LevelWanted] asked for. Those of any other
// release, such as one that has been replaced meanwhile, are kept but not used.
func (c *Client) LoadLevel(encoded []byte) (err error) {
	r := release{hash: level.Hash(encoded)}
	if r.level, err = level.Decode(encoded); err == nil && c.config.Predict {
		r.blueprint, err = sim.NewBlueprint(r.level)
	}
	if err != nil {
		return fmt.Errorf("the world cannot be read: %w", err)
	}
	if c.library.keep(r); c.library.waiting && c.replica.World.Release == r.hash {
		c.useLevel(r)
	}
	return nil
}

// wantLevel uses the level that the room was last said to run, or asks for it.
func (c *Client) wantLevel() {
	p, l := c.replica, &c.library
	if p.predictor != nil {
		p.predictor.stop()
		p.predictor = nil
	}
	if i := slices.IndexFunc(l.releases, func(r release) bool { return r.hash == p.World.Release }); i >= 0 {
		c.useLevel(l.releases[i])
		return
	}
	l.waiting, l.askAt, l.patience = true, c.updated, firstPatience
	c.askForLevel()
}

func (c *Client) askForLevel() {
	if l := &c.library; l.waiting && c.updated >= l.askAt {
		l.askAt, l.patience = c.updated+l.patience, min(2*l.patience, longestPatience)
		c.emit(LevelWanted{Release: c.replica.World.Release})
	}
}

func (c *Client) useLevel(r release) {
	c.library.keep(r)
	c.library.waiting, c.replica.level = false, r.level
	if r.blueprint != nil {
		c.replica.predictor = newPredictor(r.blueprint, c.replica, &c.pilot)
	}
	c.emit(LevelReady{Release: r.hash, Level: r.level})
}
