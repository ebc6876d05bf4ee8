package level

// Script is a world's Lua. Only the server runs it.
type Script struct {
	Name   string // the path as the world file has it; empty if the world has no script
	Source string
}

// Redact returns an encoded level as clients get it: without its script and its
// generators, which may hold a puzzle's answers. A level with neither is returned as it is.
func Redact(encoded []byte) ([]byte, error) {
	l, err := Decode(encoded)
	if err != nil {
		return nil, err
	}
	if l.Script == (Script{}) && len(l.Generators) == 0 {
		return encoded, nil
	}
	l.Script, l.Generators, l.RedactedFrom = Script{}, nil, Hash(encoded)
	return l.Encode(), nil
}

func (s *Script) fields(c *codec) {
	c.text(1, &s.Name)
	c.text(2, &s.Source)
}
