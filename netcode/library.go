package netcode

import (
	"fmt"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs/sim"
	"github.com/wayfare/wayfare/netcode/internal/protocol"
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

// want is the wait for a level.
type want struct {
	hash            string
	askAt, patience time.Duration
}

// library holds the levels that a client has, the last used last, and its waits for those that it lacks.
type library struct {
	releases []release
	wants    []want
	failed   []string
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
	if i := slices.Index(c.library.failed, r.hash); i >= 0 {
		c.library.failed = slices.Delete(c.library.failed, i, i+1)
		c.command(protocol.ReportStaged, r.hash, "")
	}
	if c.library.keep(r); c.replica != nil {
		c.stock()
	}
	return nil
}

// LevelFailed says that a release could not be fetched, read or built. Doorways
// that lead to it then refuse the traveler, until it has been loaded after all.
func (c *Client) LevelFailed(release string) {
	if l := &c.library; !slices.Contains(l.failed, release) {
		l.failed = append(l.failed[max(0, len(l.failed)-maxLevels+1):], release)
		c.command(protocol.ReportFailed, release, "")
	}
}

// stock gives the traveler's room, and each beyond it, the level that it was last said to run, or asks for that.
func (c *Client) stock() {
	p, l := c.replica, &c.library
	var wants []want
	for _, room := range append([]*replica{p}, p.outlook.beyond...) {
		hash := room.World.Release
		isWanted := func(w want) bool { return w.hash == hash }
		switch i, j := slices.IndexFunc(l.releases, func(r release) bool { return r.hash == hash }), slices.IndexFunc(l.wants, isWanted); {
		case room.level != nil && !room.outdated, slices.ContainsFunc(wants, isWanted):
		case i >= 0:
			c.use(l.releases[i], room)
		case j >= 0:
			wants = append(wants, l.wants[j])
		default:
			wants = append(wants, want{hash, c.updated, firstPatience})
		}
	}
	l.wants = wants
	p.relink()
	c.askForLevels()
}

func (c *Client) askForLevels() {
	for i := range c.library.wants {
		if w := &c.library.wants[i]; c.updated >= w.askAt {
			w.askAt, w.patience = c.updated+w.patience, min(2*w.patience, longestPatience)
			c.emit(LevelWanted{Release: w.hash})
		}
	}
}

func (c *Client) use(r release, room *replica) {
	c.library.keep(r)
	if room.release, room.outdated = r, false; room != c.replica {
		return
	}
	if r.blueprint != nil {
		room.predictor = newPredictor(room, &c.pilot)
	}
	c.emit(LevelReady{Release: r.hash, Level: r.level})
}
