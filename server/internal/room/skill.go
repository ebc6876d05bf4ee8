package room

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/physics"
	"github.com/wayfare/wayfare/server/internal/earthworks"
)

// maxWishes is how many of one traveler's casts can wait to be accepted.
const maxWishes = 4

// wish is a cast that has been admitted, and is yet to be recorded as accepted.
type wish struct {
	earthworks.Cast
	caster ecs.Entity
}

// cooling names a cooldown. The room keeps it, so leaving and coming back does not end it.
type cooling struct{ traveler, skill string }

// cast admits a player's use of a skill, or tells them why not.
func (r *Room) cast(p *player, id string, x, z float32) {
	skill, e := r.site.Blueprint.Level.Skill(id), &r.earth
	if skill == nil || e.works == nil {
		r.refuseCast(p.traveler, clipped(id), "there is no such skill here")
		return
	}
	height, _ := e.works.Ground().Terrain().Height(x, z)
	w := wish{caster: p.traveler, Cast: earthworks.Cast{
		Caster: r.state.KeyOf(p.traveler), From: r.state.Motions.Get(p.traveler).Position, At: physics.Vec3{X: x, Y: height, Z: z}, Skill: skill,
	}}
	refusal, ofTheGame := r.hindrance(&w), skill.Brush == level.Brush{}
	switch {
	case refusal != "":
	case ofTheGame:
		refusal = clause(r.verdict(func(g Game) error { return g.Cast(p.traveler, id, w.At) }))
	default:
		refusal = r.lack(&w)
	}
	if refusal != "" {
		r.refuseCast(p.traveler, id, refusal)
		return
	}
	maps.DeleteFunc(e.readyAt, func(_ cooling, tick uint64) bool { return tick <= r.state.Tick })
	e.readyAt[cooling{w.Caster, id}] = r.state.Tick + uint64(skill.Cooldown*physics.TickRate+0.5)
	if ofTheGame {
		r.broadcaster.Show(host.Effect{Kind: host.CastAccepted, Number: r.unstoredCastNumber(p), Skill: id, Text: w.Caster, From: w.From, At: w.At})
	} else {
		e.wishes = append(e.wishes, w)
	}
}

// unstoredCastNumber is far above those of the journal, and below what a page can count to. A player casts once a tick at most.
func (r *Room) unstoredCastNumber(p *player) uint64 {
	return 1<<52 | r.state.Tick<<10 | uint64(slices.Index(r.players, p))
}

// hindrance is judged once, as the skill is used.
func (r *Room) hindrance(w *wish) string {
	e, waiting := &r.earth, 0
	for i := range e.wishes {
		if e.wishes[i].caster == w.caster {
			waiting++
		}
	}
	switch ready := e.readyAt[cooling{w.Caster, w.Skill.ID}]; {
	case ready > r.state.Tick:
		return fmt.Sprintf("it is ready again in %.1f s", max(0.1, float64(ready-r.state.Tick)/physics.TickRate))
	case w.At.Sub(w.From).Length() > w.Skill.Range:
		return fmt.Sprintf("it reaches %v m", w.Skill.Range)
	case waiting >= maxWishes || len(e.wishes)+e.works.Waiting() >= earthworks.MaxAccepted:
		return "too much is waiting to be saved"
	default:
		return ""
	}
}

// lack is judged again as the cast is accepted.
func (r *Room) lack(w *wish) string {
	if err := r.earth.works.Ground().Check(w.Brush()); err != nil {
		return err.Error()
	}
	if lack := r.state.Lacks(w.caster, &w.Skill.Requires); lack != "" {
		return r.nameOf(w.caster) + " " + lack
	}
	owned := r.state.Resources(w.caster)
	if i := slices.IndexFunc(w.Skill.Costs, func(cost level.Resource) bool { return owned.Of(cost.Name) < cost.Count }); i >= 0 {
		return fmt.Sprintf("it costs %d %s", w.Skill.Costs[i].Count, w.Skill.Costs[i].Name)
	}
	return ""
}

// withdraw ends a wish that has cost nothing, not even its cooldown.
func (r *Room) withdraw(w *wish, reason string) {
	delete(r.earth.readyAt, cooling{w.Caster, w.Skill.ID})
	r.refuseCast(w.caster, w.Skill.ID, reason)
}

func (r *Room) refuseCast(caster ecs.Entity, skill, reason string) {
	if r.told != nil && r.state.Travelers.Has(caster) {
		r.told(r.nameOf(caster), reason)
	}
	if p := r.playerOf(caster); p != nil && p.viewer != nil {
		p.viewer.Show(host.Effect{Kind: host.CastRefused, Skill: skill, Text: reason})
	}
}

// Reshape puts a brush on the ground, with no caster and no impulse, within two commits.
func (r *Room) Reshape(brush level.Brush) error {
	works := r.earth.works
	if works == nil {
		return fmt.Errorf("%s has no terrain", r.site.Title)
	}
	if works.Waiting() >= earthworks.MaxAccepted {
		return fmt.Errorf("%d edits of the ground are waiting to be saved", earthworks.MaxAccepted)
	}
	c := earthworks.Cast{At: physics.Vec3{X: brush.X, Z: brush.Z}, Skill: &level.Skill{Brush: brush}}
	if err := works.Ground().Check(brush); err != nil {
		return err
	}
	if c.At.Y, _ = works.Ground().Terrain().Height(brush.X, brush.Z); brush.Kind == level.Flatten {
		c.Skill.Brush.Amount -= c.At.Y
	}
	works.Decree(c)
	r.beginRound()
	return nil
}
