package headless

import (
	"context"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/rig"
)

// job is work that a server does off a room's goroutine, and what follows it there.
type job struct{ work, done func() }

// build reports whether the room had any job.
func (r *Region) build(h *hosted) bool {
	jobs := h.jobs
	h.jobs = nil
	for _, j := range jobs {
		r.config.Observe(rig.PhaseBuild, h.State())
		j.work()
		r.config.Observe(rig.PhaseActivate, h.State())
		j.done()
	}
	return len(jobs) > 0
}

// Reshape puts a brush on the first room's ground, with no caster, within two commits.
func (r *Region) Reshape(brush level.Brush) error { return r.rooms[0].Reshape(brush) }

// Apply makes a level its world's release, as the editor does. The rooms follow within a commit.
func (r *Region) Apply(ctx context.Context, l *level.Level) error {
	_, err := r.atlas.Supersede(ctx, l)
	return err
}

// Fetch returns what a client's netcode.LevelWanted asks for, or nil.
func (r *Region) Fetch(name string) []byte {
	for _, h := range r.rooms {
		if ground := h.BakedGround(name); ground != nil {
			return ground
		}
	}
	encoded, _ := r.atlas.Fetch(context.Background(), name) // It has no journal to wait for.
	return encoded
}
