package bench

import (
	"math"
	"sync"

	"github.com/wayfare/wayfare/physics"
)

const (
	sceneFriction = 0.5
	walkerHeight  = 1.8
)

// A scene is a world, the things in it that are watched, and the checks on them.
type scene struct {
	world                 *physics.World
	ground                func(x, z float64) float64
	carts, cubes, walkers []*track
	checks                func() []check
	ticks                 int
	times                 timings
}

func vec(x, y, z float64) physics.Vec3 {
	return physics.Vec3{X: float32(x), Y: float32(y), Z: float32(z)}
}

func newScene(ground func(x, z float64) float64) *scene {
	return &scene{world: physics.NewWorld(physics.Settings{}), ground: ground, times: make(timings, 0, measuredTicks)}
}

func hills(x, z float64) float64 { return 0.6 * math.Sin(0.15*x) * math.Cos(0.12*z) }

var sceneTerrain = sync.OnceValue(func() *physics.Terrain {
	const samples = 1024
	heights := make([]float32, samples*samples)
	for i := range heights {
		heights[i] = float32(hills(grid(i, len(heights), 1)))
	}
	terrain, err := physics.NewTerrain(physics.TerrainSettings{SamplesX: samples, SamplesZ: samples, Cell: 1, Heights: heights})
	if err != nil {
		panic(err)
	}
	return terrain
})

func onTerrain() *scene {
	s := newScene(hills)
	s.world.AddBody(physics.BodySettings{Shape: sceneTerrain().Shape(), Friction: sceneFriction})
	return s
}

func onFloor() *scene {
	s := newScene(func(_, _ float64) float64 { return 0 })
	s.addStatic(vec(80, 2, 80), vec(0, -1, 0))
	return s
}

func (s *scene) addStatic(size, at physics.Vec3) {
	s.world.AddBody(physics.BodySettings{Shape: physics.Box(size), Pose: physics.Pose{Position: at}, Friction: sceneFriction})
}

// A block is a square static box that stands out of the ground.
type block struct{ x, z, width, top float64 }

func (s *scene) addBlock(x, z, width, rise float64) block {
	b := block{x, z, width, s.ground(x, z) + rise}
	s.addStatic(vec(width, 3, width), vec(x, b.top-1.5, z))
	return b
}

type circle struct{ x, z, radius, sway float64 }

func (s *scene) onCircle(c circle, angle, height float64) physics.Pose {
	x, z := c.x+c.radius*math.Sin(angle), c.z+c.radius*math.Cos(angle)
	yaw := math.Mod(angle+math.Pi/2, 2*math.Pi)
	return physics.Pose{Position: vec(x, s.ground(x, z)+height, z), Rotation: physics.QuatFromYaw(float32(yaw))}
}

func (s *scene) addDynamic(size physics.Vec3, mass float32, pose physics.Pose) *track {
	t := newTrack(pose.Position)
	t.body = s.world.AddBody(physics.BodySettings{
		Kind: physics.Dynamic, Shape: physics.Box(size), Pose: pose, Mass: mass, Friction: sceneFriction, Sleepless: true,
	})
	return t
}

func (s *scene) addCube(side float64, mass float32, pose physics.Pose) {
	s.cubes = append(s.cubes, s.addDynamic(vec(side, side, side), mass, pose))
}

func (s *scene) addCart(c circle, angle float64) {
	t := s.addDynamic(vec(1.6, 0.3, 2.4), 200, s.onCircle(c, angle, 0.5))
	t.circle = c
	t.vehicle = s.world.AddVehicle(t.body, physics.VehicleSettings{
		Mounts:  [4]physics.Vec3{vec(0.7, 0, 0.9), vec(-0.7, 0, 0.9), vec(0.7, 0, -0.9), vec(-0.7, 0, -0.9)},
		Forward: vec(0, 0, 1), WheelRadius: 0.2, Travel: 0.25, Stiffness: 5000, Damping: 500, Grip: 1,
	})
	s.carts = append(s.carts, t)
}

func (s *scene) addWalker(c circle) *track {
	feet := s.onCircle(c, 0, 1-walkerHeight/2).Position
	t := newTrack(feet)
	t.circle = c
	t.mover = s.world.AddMover(physics.MoverSettings{
		Position: feet, Radius: 0.3, Height: walkerHeight, Mass: 75, StepHeight: 0.4, MaxSlope: 50 * math.Pi / 180,
	})
	s.walkers = append(s.walkers, t)
	return t
}

// aim returns the horizontal offset from a position to the point that is lead metres further round the circle.
func (c circle) aim(from physics.Vec3, lead float64, tick int) (dx, dz float64) {
	x, z := float64(from.X), float64(from.Z)
	radius := c.radius + c.sway*math.Sin(2*math.Pi*float64(tick)/480)
	sin, cos := math.Sincos(math.Atan2(x-c.x, z-c.z) + lead/radius)
	return c.x + radius*sin - x, c.z + radius*cos - z
}

func (s *scene) giveInputs() {
	for _, t := range s.carts {
		state := s.world.Body(t.body)
		forward := state.Pose.Rotation.Rotate(physics.Vec3{Z: 1})
		fx, fz := float64(forward.X), float64(forward.Z)
		dx, dz := t.circle.aim(state.Pose.Position, 3.6, s.ticks)
		steer := min(max(math.Atan2(dx*fz-dz*fx, dx*fx+dz*fz), -0.6), 0.6)
		throttle := min(max(4-state.Velocity.Dot(forward), 0), 1)
		s.world.Drive(t.vehicle, physics.VehicleInput{Force: 4 * 400 * throttle, Steer: float32(steer)})
	}
	for _, t := range s.walkers {
		dx, dz := t.circle.aim(s.world.Mover(t.mover).Position, 1, s.ticks)
		s.world.Walk(t.mover, physics.MoverInput{Velocity: vec(dx, 0, dz).Normalized().Scale(3)})
	}
}
