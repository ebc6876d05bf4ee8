package level

// Script is a world's Lua. Only the server runs it.
type Script struct {
	Name   string // the path as the world file has it; empty if the world has no script
	Source string
}

// Public returns the level as clients get it: without its script and its generators.
func (l *Level) Public() *Level {
	public := *l
	public.Script, public.Generators = Script{}, nil
	return &public
}

func (s *Script) fields(c *codec) {
	c.text(1, &s.Name)
	c.text(2, &s.Source)
}
