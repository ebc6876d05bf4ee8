package vehicle

import (
	"github.com/wayfare/wayfare/physics/internal/geom"
	"github.com/wayfare/wayfare/physics/internal/kernel"
	"github.com/wayfare/wayfare/physics/internal/layout"
	"github.com/wayfare/wayfare/physics/internal/rigid"
)

// A squad is up to eight carts, one in each lane of the kernels.
//
// A ray over open terrain is only tried on the triangle where it is likely to end, and nearly always does. A cart that has
// any other neighbour, or a ray that ends elsewhere, has its rays cast one by one.
type squad struct {
	batch    [1]layout.VehicleBatch
	rigs     [layout.Width]layout.Rig
	vehicles [layout.Width]*Vehicle
	records  [Wheels]layout.Indices
	grounds  [layout.Width][Wheels]int32
	terrains [layout.Width]int32 // that each cart has for its only neighbour, or 0
	strayed  raySet
	sides    [layout.Width][Wheels][2]*[2]float32 // of the cells that the strayed rays need
}

// add reports whether the squad is now full.
func (c *squad) add(scene *rigid.Scene, v *Vehicle) bool {
	b := &c.batch[0]
	lane := b.Count % layout.Width
	scene.ExpectWheels(v.Chassis, Wheels*int(layout.Width+lane))
	b.Body[lane], b.Rig[lane], c.rigs[lane], c.vehicles[lane] = v.Chassis, lane, v.rig, v
	b.Count++
	return b.Count == layout.Width
}

// aim finds where the rays go, and sends for the ground there.
func (c *squad) aim(scene *rigid.Scene) {
	if c.batch[0].Count > 0 {
		kernel.AimRays(c.batch[:], scene.Bodies, c.rigs[:])
		c.findStrays(scene)
		c.sendForCells()
	}
}

// land follows aim. It adds the wheels to the scene, and empties the squad.
func (c *squad) land(scene *rigid.Scene) {
	b := &c.batch[0]
	if b.Count == 0 {
		return
	}
	vehicles := c.vehicles[:b.Count]
	c.takeCells()
	kernel.MeetCells(c.batch[:])
	for lane := range vehicles {
		if c.terrains[lane] != 0 && b.Doubt[lane] <= 0 {
			c.standOnTerrain(scene, lane, c.terrains[lane])
		} else {
			c.standOnAnything(scene, lane)
		}
	}
	b.WheelA, b.WheelB, b.WheelC, b.WheelD = c.records[0], c.records[1], c.records[2], c.records[3]
	kernel.PlaceWheels(c.batch[:], c.rigs[:], scene.Wheels())
	for lane, v := range vehicles {
		if v.Cruise.Acceleration > 0 || v.Handbrake {
			c.govern(scene, lane)
		}
	}
	// Idle lanes and hanging wheels name record 0.
	b.Count, b.Body, c.records = 0, layout.Indices{}, [Wheels]layout.Indices{}
}

// Solving diagonally opposite wheels one after the other leaves the least error.
var solveOrder = [Wheels]int{0, 3, 1, 2}

func (c *squad) standOnTerrain(scene *rigid.Scene, lane int, ground int32) {
	b := &c.batch[0]
	lane &= layout.Width - 1
	first := int32(len(scene.Wheels()))
	next := first
	for _, i := range &solveOrder {
		if i &= Wheels - 1; b.Rays[i].Depth[lane] <= b.Rays[i].Reach[lane] {
			c.records[i][lane], c.grounds[lane][i] = next, ground
			next++
		}
	}
	scene.AddStaticWheels(b.Body[lane], int(next-first))
}

func (c *squad) standOnAnything(scene *rigid.Scene, lane int) {
	v := c.vehicles[lane]
	var footings [Wheels]Footing
	v.Probe(scene, &footings)
	for _, i := range &solveOrder {
		footing, ray := &footings[i], &c.batch[0].Rays[i]
		if footing.Ground == 0 {
			continue
		}
		ray.Depth[lane] = footing.Depth
		for axis, component := range geom.Array(footing.Normal) {
			ray.Normal[axis][lane] = component
		}
		c.records[i][lane], c.grounds[lane][i] = int32(len(scene.Wheels())), footing.Ground
		scene.AddWheel(v.Chassis, footing.Ground).Offset = scene.Bodies[v.Chassis].Box.Center.Sub(scene.Bodies[footing.Ground].Box.Center)
	}
}

func (c *squad) govern(scene *rigid.Scene, lane int) {
	var tyres [Wheels]tyre
	for i := range tyres {
		if record := c.records[i][lane]; record != 0 {
			tyres[i] = tyre{&scene.Wheels()[record], c.grounds[lane][i]}
		}
	}
	c.vehicles[lane].govern(scene, &tyres)
}
