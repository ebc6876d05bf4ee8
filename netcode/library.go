package netcode

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/assets/level/ground"
	"github.com/wayfare/wayfare/internal/protocol"
	"github.com/wayfare/wayfare/internal/sim"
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
	authored  *ground.Ground // Nil without a terrain.
	blueprint *sim.Blueprint // Nil unless the client predicts.
}

// base is a compacted ground that has been fetched, and not yet used.
type base struct {
	name    string
	encoded []byte
}

// want is the wait for a level or a base.
type want struct {
	hash            string
	askAt, patience time.Duration
}

// library holds the levels that a client has, the last used last, and its waits for those that it lacks.
type library struct {
	releases []release
	grounds  []keptGround
	bases    []base
	wants    []want
	failed   []string
}

func (l *library) keep(r release) {
	l.releases = append(slices.DeleteFunc(l.releases, func(other release) bool { return other.hash == r.hash }), r)
	l.releases = slices.Delete(l.releases, 0, max(0, len(l.releases)-maxLevels))
}

// LoadLevel takes the bytes that a [LevelWanted] asked for. Those of any other
// release, such as one that has been replaced meanwhile, are kept but not used.
func (c *Client) LoadLevel(encoded []byte) error {
	name, err := c.library.take(encoded, &c.config)
	if err != nil {
		return fmt.Errorf("the world cannot be read: %w", err)
	}
	if i := slices.Index(c.library.failed, name); i >= 0 {
		c.library.failed = slices.Delete(c.library.failed, i, i+1)
		c.command(protocol.ReportStaged, name, "")
	}
	if c.replica != nil {
		c.stock()
	}
	return nil
}

func (l *library) take(encoded []byte, config *Config) (name string, err error) {
	if fingerprint, ok := ground.FingerprintOf(encoded); ok {
		name = protocol.GroundName(uint64(fingerprint))
		l.bases = append(l.bases[max(0, len(l.bases)-protocol.MaxOpenings):], base{name, slices.Clone(encoded)})
		return name, nil
	}
	decoded, err := level.Decode(encoded)
	if err != nil {
		return "", err
	}
	name = cmp.Or(decoded.RedactedFrom, level.Hash(encoded)) // It comes without its scripts, under its release's name.
	return name, l.add(name, decoded, config, release{})
}

// add keeps a release, which shares what it can with an earlier one.
func (l *library) add(hash string, world *level.Level, config *Config, earlier release) (err error) {
	r := release{hash: hash, level: world}
	switch {
	case !config.Predict:
		r.authored, err = ground.New(world)
	case earlier.blueprint != nil:
		r.blueprint, err = earlier.blueprint.Revised(world)
	default:
		r.blueprint, err = sim.NewBlueprint(world)
	}
	if err != nil {
		return err
	}
	if r.blueprint != nil {
		r.authored, r.blueprint = r.blueprint.Ground(), r.blueprint.With(config.Rules)
	}
	l.keep(r)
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

// stock gives the traveler's room, and each beyond it, the level and the ground that it was last said to have, or asks for those.
func (c *Client) stock() {
	p, l := c.replica, &c.library
	var wants []want
	for _, room := range append([]*replica{p}, p.outlook.beyond...) {
		name := c.supply(room)
		isWanted := func(w want) bool { return w.hash == name }
		switch i := slices.IndexFunc(l.wants, isWanted); {
		case name == "" || slices.ContainsFunc(wants, isWanted):
		case i >= 0:
			wants = append(wants, l.wants[i])
		default:
			wants = append(wants, want{name, c.updated, firstPatience})
		}
	}
	l.wants = wants
	p.relink()
	c.repredict()
	c.askForLevels()
}

// supply returns the name of what a room still lacks, or "".
func (c *Client) supply(room *replica) string {
	if room.level == nil || room.outdated {
		i := slices.IndexFunc(c.library.releases, func(r release) bool { return r.hash == room.World.Release })
		if i < 0 {
			return room.World.Release
		}
		c.use(c.library.releases[i], room)
	}
	wanted, err := c.library.shape(room)
	c.closeOn(err)
	return wanted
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
	if r.authored == nil || room.authored == nil || r.authored.Fingerprint() != room.authored.Fingerprint() {
		room.ground = nil
	}
	if room.release, room.outdated = r, false; room != c.replica {
		return
	}
	if room.predictor != nil {
		room.predictor.revised = true
	} else if r.blueprint != nil {
		room.predictor = newPredictor(room, &c.pilot)
	}
	c.emit(LevelReady{Release: r.hash, Level: r.level})
}
