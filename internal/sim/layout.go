package sim

import (
	"math"

	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/physics"
)

// Audience selects the components that some clients are sent, and how.
type Audience uint8

// The audiences of an entity's changing state.
const (
	Everyone  Audience = iota // All clients, in whole steps.
	Owner                     // The traveler's own client, in whole steps.
	Predictor                 // Clients that simulate the entity, to the bit.
	audiences
)

var audienceUses = [audiences]use{Everyone: public, Owner: private, Predictor: predicted}

// Layout says how an audience's share of an entity is spelt in whole numbers.
// Word 0 has a bit for each component that is present. The words of the others are zero.
type Layout struct {
	Words      int
	Components []ComponentLayout

	own int // How many of them are the engine's. The game's follow.
}

// ComponentLayout is the part of a [Layout] from word First up to word End.
type ComponentLayout struct {
	Name       string
	First, End int
	Fields     []FieldLayout

	declaration declaration
	authored    *rulebook.Component
}

// FieldLayout is the part of a [ComponentLayout] from word First up to word End.
type FieldLayout struct {
	Name       string
	First, End int
	// Bits says that the words are bits, such as those of floats, in which nearness means nothing.
	Bits bool
	// Rate is the first word of the field that says how fast this one changes, or 0.
	Rate int
	// PerTick is how many 65,536ths of a step one step of the rate adds in a tick.
	PerTick int64
}

// Layout returns an audience's layout, which never changes.
func (n *Entities) Layout(a Audience) *Layout { return &n.layouts[a] }

func (l *Layout) add(d declaration, exact bool) {
	first := max(l.Words, 1)
	c := ComponentLayout{Name: d.name, First: first, End: first, declaration: d}
	spans := d.fields.Spans(exact)
	c.Fields = make([]FieldLayout, 0, len(spans))
	for _, span := range spans {
		f := FieldLayout{Name: span.Name, First: first + span.First, End: first + span.End, Bits: span.Floats && exact}
		if span.Rate >= 0 {
			f.Rate = first + spans[span.Rate].First
			f.PerTick = int64(math.Floor(float64(span.StepsPerRateStep) * (1 << 16) / physics.TickRate))
		}
		c.Fields, c.End = append(c.Fields, f), f.End
	}
	l.Components, l.Words, l.own = append(l.Components, c), c.End, l.own+1
}

// addAuthored spells every word as bits, so that none takes more than 33.
func (l *Layout) addAuthored(declared *rulebook.Component) {
	c := ComponentLayout{Name: declared.Name, First: l.Words, End: l.Words + declared.Type.Words, authored: declared}
	first := c.First
	for _, f := range declared.Type.Fields {
		c.Fields, first = append(c.Fields, FieldLayout{Name: f.Name, First: first, End: first + f.Words, Bits: true}), first+f.Words
	}
	if c.Fields == nil {
		c.Fields = []FieldLayout{{Name: "value", First: c.First, End: c.End, Bits: true}}
	}
	l.Components, l.Words = append(l.Components, c), c.End
}

// AuthoredWords returns how many of the words are of a game's own components.
func (l *Layout) AuthoredWords() int { return l.Words - l.Components[l.own-1].End }

// FirstDifference names the first component or field in which two spellings
// differ, like "motion.position", or returns "".
func (l *Layout) FirstDifference(a, b []int32) string {
	for i, c := range l.Components {
		if (a[0]^b[0])&(1<<i) != 0 {
			return c.Name
		}
		for _, f := range c.Fields {
			for word := f.First; word < f.End; word++ {
				if a[word] != b[word] {
					return c.Name + "." + f.Name
				}
			}
		}
	}
	return ""
}
