package sim

// maxDefinitions bounds what a room remembers of things that have passed through it.
const maxDefinitions = 64

// definitions remembers objects that have been read, by their encoding. An island is
// read when it approaches and again when it lands, and decoding is most of that work.
type definitions map[string]Object

// complete derives the fields of o that are not stored. They are shared, and never change.
func (known *definitions) complete(o *Object) error {
	if same, ok := (*known)[o.Encoded]; ok {
		o.Definition, o.shape = same.Definition, same.shape
		return nil
	}
	if err := o.complete(); err != nil {
		return err
	}
	if *known == nil || len(*known) == maxDefinitions {
		*known = definitions{}
	}
	(*known)[o.Encoded] = *o
	return nil
}
