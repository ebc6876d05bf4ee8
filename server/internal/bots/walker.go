package bots

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/physics"
)

const (
	// Every checkEvery, a bot that has moved less than stuckDistance metres wanders off.
	checkEvery    = 500 * time.Millisecond
	stuckDistance = 0.7
	wanderFor     = 700 * time.Millisecond
	// leash is how far, in metres, a bot strays from where it arrived.
	leash      = 12
	pressEvery = 500 * time.Millisecond
)

// walker decides where a bot goes: about the place, to a cart, or to the nearest doorway.
type walker struct {
	random       *rand.Rand
	cross, drive bool
	driver       driver
	course       course
	room         string

	heading              float32
	home, checkedAt      physics.Vec3
	settled              bool // It has a home in this room.
	wanderUntil, checkAt time.Duration
	pressAt              time.Duration
}

func newWalker(seed uint64, config Config) walker {
	return walker{random: rand.New(rand.NewPCG(seed, 0)), cross: config.Cross, drive: config.Drive}
}

// wander sets off in a random direction for a moment.
func (w *walker) wander(now time.Duration) {
	w.heading, w.wanderUntil = 2*math.Pi*w.random.Float32(), now+wanderFor
}

func (w *walker) steer(client *netcode.Client, view *netcode.View, now time.Duration) {
	if view.Self == nil {
		w.settled = false
		return
	}
	at := view.Self.Pose.Position
	if !w.settled || view.Room != w.room || view.Passed {
		w.home, w.settled, w.room, w.course = at, true, view.Room, course{}
	}
	cart := view.Thing(view.Self.Vehicle)
	if now >= w.checkAt && cart == nil {
		if at.Sub(w.checkedAt).Length() < stuckDistance {
			w.wander(now)
			w.course.inbound = false // A doorway that has refused wants it to step away.
			client.Press(sim.Jump)
		}
		w.checkedAt, w.checkAt = at, now+checkEvery
	}
	if goal, ok := w.goal(view); ok && now >= w.wanderUntil {
		w.heading = physics.Atan2(at.X-goal.X, at.Z-goal.Z)
	}
	if w.wants(view.Prompt.Action) && now >= max(w.pressAt, w.wanderUntil) {
		w.pressAt = now + pressEvery
		client.Press(sim.Interact)
	}
	if cart != nil {
		w.course.inbound = w.course.inbound && now >= w.driver.reverseUntil
		client.Steer(w.driver.axes(cart, w.heading, now))
		return
	}
	client.Look(physics.WrapAngle(w.heading-view.Gaze.Yaw), 0)
	client.Steer(1, 0)
}

func (w *walker) wants(action sim.Action) bool {
	return w.cross && w.course.doorway == nil && (action == sim.ActionEnter || action == sim.ActionTravel) || w.drive && action == sim.ActionDrive
}

func (w *walker) goal(view *netcode.View) (goal physics.Vec3, ok bool) {
	if w.drive && view.Self.Vehicle == 0 {
		if cart, ok := freeCart(view); ok {
			return cart, true
		}
	}
	at := view.Self.Pose.Position
	if !w.cross || view.Level == nil || len(view.Level.Doorways) == 0 {
		return w.home.AddScaled(physics.Vec3{X: w.random.Float32() - 0.5, Z: w.random.Float32() - 0.5}, leash), at.Sub(w.home).Length() > leash
	}
	doorway := w.course.doorway
	if doorway == nil {
		doorway = nearestDoorway(view.Level, at)
	}
	if !doorway.WalkThrough {
		return doorway.Position, true
	}
	return w.course.aim(doorway, at, view.Thing(view.Self.Vehicle)), true
}
