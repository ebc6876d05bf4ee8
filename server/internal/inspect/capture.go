package inspect

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

const maxCaptureSide = 2048

type captureQuestion struct {
	boundsQuestion
	Width  *int     `json:"width"`
	Height *int     `json:"height"`
	Yaw    *float32 `json:"yaw"`
	Pitch  *float32 `json:"pitch"`
}

// tint is red, green and blue, from 0 to 255.
type tint = physics.Vec3

// The page's overlay has the same, in assets/client/src/editor/colliders.ts.
var (
	tints = map[sim.Body]tint{
		sim.StaticBody: {X: 0x6f, Y: 0xb7, Z: 0xff}, sim.KinematicBody: {X: 0xb9, Y: 0x8c, Z: 0xff}, sim.DynamicBody: {X: 0xff, Y: 0x9d, Z: 0x3c},
		sim.TravelerBody: {X: 0x5d, Y: 0xf0, Z: 0x8a}, sim.SensorBody: {X: 0xff, Y: 0x5c, Z: 0xc8}, sim.NoBody: {X: 0xf8, Y: 0xed, Z: 0xd2},
	}
	backdrop = tint{X: 0x17, Y: 0x30, Z: 0x1f}
	light    = physics.Vec3{X: 0.35, Y: 0.8, Z: 0.48}
)

// capture draws the colliders with a ray for each pixel. The subject shows through whatever hides it.
func (s *scene) capture(q captureQuestion) (any, error) {
	subject, err := s.find(q.ID)
	width, widthErr := inRange("width", q.Width, 640, 1, maxCaptureSide)
	height, heightErr := inRange("height", q.Height, 400, 1, maxCaptureSide)
	yaw, yawErr := inRange("yaw", q.Yaw, 0.6, -1000, 1000)
	pitch, pitchErr := inRange("pitch", q.Pitch, -0.45, -sim.MaxPitch, sim.MaxPitch)
	if err := errors.Join(err, widthErr, heightErr, yawErr, pitchErr); err != nil {
		return nil, err
	}
	p := painter{scene: s, subject: subject, camera: Camera{Yaw: yaw, Pitch: pitch, FOV: 0.9, Aspect: float32(width) / float32(height)}}
	bounds := s.boundsOf(subject)
	if q.Children {
		bounds = s.boundsOfFamily(subject)
	}
	p.camera.frame(bounds)
	p.build(bounds)
	picture, err := p.paint(width, height)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = png.Encode(&encoded, picture)
	return map[string]any{"camera": p.camera, "bounds": bounds, "png": encoded.Bytes()}, err
}

type painter struct {
	*scene
	subject *thing
	camera  Camera
	reach   float32
	// solid has what hides, and clear what is seen through. A body's tag is the index of its thing.
	solid, clear *physics.World
}

func (p *painter) build(framed Bounds) {
	p.solid, p.clear = physics.NewWorld(physics.Settings{}), physics.NewWorld(physics.Settings{})
	p.reach = rayLength + 2*p.camera.Position.Vec().Sub(framed.Min.Vec()).Length()
	for i := range p.things {
		t, world := &p.things[i], p.solid
		if t.Body == sim.SensorBody || t.kind == kindDoorway {
			world = p.clear
		}
		world.AddBody(physics.BodySettings{Kind: physics.Static, Shape: t.Shape, Pose: t.Pose, Tag: uint64(i)})
	}
}

// facet is what a pixel shows, for drawing lines where that changes.
type facet struct {
	thing  *thing
	normal physics.Vec3
}

func (f facet) borders(other facet) bool {
	return f.thing != other.thing || f.thing != nil && f.normal.Dot(other.normal) < 0.9
}

func (p *painter) paint(width, height int) (*image.RGBA, error) {
	picture, above := image.NewRGBA(image.Rect(0, 0, width, height)), make([]facet, width)
	for y := range height {
		if err := p.ctx.Err(); err != nil {
			return nil, err
		}
		for x := range width {
			c, seen := p.trace(p.camera.through((float32(x)+0.5)/float32(width), (float32(y)+0.5)/float32(height)))
			if y > 0 && seen.borders(above[x]) || x > 0 && seen.borders(above[x-1]) {
				c = c.Scale(0.55)
			}
			above[x] = seen
			picture.SetRGBA(x, y, color.RGBA{uint8(c.X), uint8(c.Y), uint8(c.Z), 0xff})
		}
	}
	return picture, nil
}

func (p *painter) trace(direction physics.Vec3) (c tint, seen facet) {
	const others, throughClear, throughSolid = 0.45, 0.3, 0.7
	from, motion := p.camera.Position.Vec(), direction.Scale(p.reach)
	shade := func(t *thing, hit physics.Hit) tint {
		return tints[t.Body].Scale(0.65 + 0.35*hit.Normal.Dot(light.Normalized()))
	}
	c = backdrop
	own, meetsSubject := p.subject.Shape.Cast(p.subject.Pose, from, motion, 0)
	if hit, meets := p.solid.CastRay(from, motion, physics.Filter{}); meets {
		seen, motion = facet{&p.things[p.solid.Tag(hit.Body)], hit.Normal}, direction.Scale(hit.Distance)
		if c = shade(seen.thing, hit); seen.thing != p.subject {
			c = backdrop.Lerp(c, others)
		}
	}
	if hit, meets := p.clear.CastRay(from, motion, physics.Filter{}); meets {
		c = c.Lerp(shade(&p.things[p.clear.Tag(hit.Body)], hit), throughClear)
	}
	if meetsSubject && seen.thing != p.subject {
		c, seen = c.Lerp(shade(p.subject, own), throughSolid), facet{p.subject, own.Normal}
	}
	return c, seen
}
