package level

import "github.com/wayfare/wayfare/physics"

// Generator is a Lua script that builds the parts of objects. Only the server runs it.
type Generator struct {
	Name   string
	File   string // what its errors call it
	Source string
}

// Generated says how an object's parts were made, so that they can be made again.
type Generated struct {
	World, Name string // of its generator
	Version     string // the [Generator.Version] that made them
	Parameters  string // a JSON object, with its keys in order
	// Origin is the object's position as it was given, and Centre where the parts' centre is from there.
	Origin, Centre physics.Vec3
}

// Version is different for every source.
func (g *Generator) Version() string { return Hash([]byte(g.Source))[:16] }

// Generator returns the one with a name, or nil.
func (l *Level) Generator(name string) *Generator {
	for i := range l.Generators {
		if l.Generators[i].Name == name {
			return &l.Generators[i]
		}
	}
	return nil
}

func (g *Generator) fields(c *codec) {
	c.text(1, &g.Name)
	c.text(2, &g.File)
	c.text(3, &g.Source)
}

func (g *Generated) fields(c *codec) {
	c.text(1, &g.World)
	c.text(2, &g.Name)
	c.text(3, &g.Version)
	c.text(4, &g.Parameters)
	c.vector(5, &g.Origin)
	c.vector(6, &g.Centre)
}
