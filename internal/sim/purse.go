package sim

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/ecs"
)

const purseName = "purse"

// purse holds a traveler's belongings that are not things. Only commits change it.
type purse struct {
	Keepsakes Names  `field:"keepsakes"`
	Resources Counts `field:"resources"`
	Claims    Names  `field:"claims"` // The objects whose resources they have had.
}

// Counts is a traveler's resources, in the order first gained: a line of
// count, space and name for each.
type Counts string

// All yields each name with its count.
func (c Counts) All() iter.Seq2[string, uint32] {
	return func(yield func(string, uint32) bool) {
		for line := range Names(c).All() {
			digits, name, _ := strings.Cut(line, " ")
			count, _ := strconv.ParseUint(digits, 10, 32) // Only with writes them.
			if !yield(name, uint32(count)) {
				return
			}
		}
	}
}

// Of returns the count of one resource.
func (c Counts) Of(wanted string) uint32 {
	for name, count := range c.All() {
		if name == wanted {
			return count
		}
	}
	return 0
}

// without returns the counts with less of one resource. One that runs out is left out.
func (c Counts) without(less level.Resource) Counts {
	var lines []byte
	for name, count := range c.All() {
		if name == less.Name {
			count -= min(count, less.Count)
		}
		if count > 0 {
			lines = fmt.Appendf(lines, "%d %s\n", count, name)
		}
	}
	return Counts(lines)
}

// with returns the counts with more of one resource. A count stops at its limit.
func (c Counts) with(more level.Resource) Counts {
	var lines []byte
	isNew := true
	for name, count := range c.All() {
		total := uint64(count)
		if name == more.Name {
			total, isNew = total+uint64(more.Count), false
		}
		lines = fmt.Appendf(lines, "%d %s\n", min(total, level.MaxCount), name)
	}
	if isNew {
		lines = fmt.Appendf(lines, "%d %s\n", min(more.Count, level.MaxCount), more.Name)
	}
	return Counts(lines)
}

// Gift is what a commit adds to a traveler. Keepsakes that they have already are passed over.
type Gift struct {
	Keepsakes []string
	Resources []level.Resource
	// Claim, if not empty, is remembered with them, so that [State.Granted] does not offer the resources again.
	Claim string
	// Losses are taken, as far as the traveler has them.
	Losses []level.Resource
}

func (p purse) with(gift Gift) (purse, error) {
	valid := true
	for _, name := range gift.Keepsakes {
		p.Keepsakes, valid = p.Keepsakes.with(name), valid && isKeptName(name)
	}
	for _, more := range gift.Resources {
		p.Resources, valid = p.Resources.with(more), valid && isKeptName(more.Name)
	}
	for _, less := range gift.Losses {
		p.Resources = p.Resources.without(less)
	}
	switch p.Claims = p.Claims.with(gift.Claim); {
	case !valid:
		return p, errors.New("a keepsake or a resource has no proper name")
	case p.Keepsakes.Len() > level.MaxKeepsakes:
		return p, fmt.Errorf("a traveler keeps at most %d keepsakes", level.MaxKeepsakes)
	case Names(p.Resources).Len() > level.MaxResources:
		return p, fmt.Errorf("a traveler keeps at most %d kinds of resource", level.MaxResources)
	case p.Claims.Len() > level.MaxClaims:
		return p, fmt.Errorf("a traveler gains resources from at most %d objects", level.MaxClaims)
	}
	return p, nil
}

func isKeptName(name string) bool {
	return name != "" && len(name) <= level.MaxNameSize && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

func (s *State) purseOf(traveler ecs.Entity) purse {
	if p := s.purses.Get(traveler); p != nil {
		return *p
	}
	return purse{}
}

// Keepsakes returns a traveler's permanent marks.
func (s *State) Keepsakes(traveler ecs.Entity) Names { return s.purseOf(traveler).Keepsakes }

// Resources returns a traveler's named counts.
func (s *State) Resources(traveler ecs.Entity) Counts { return s.purseOf(traveler).Resources }

// AppendEndowedRecord appends the record that a traveler will have with a gift,
// or says why they cannot have it.
func (s *State) AppendEndowedRecord(b []byte, traveler ecs.Entity, gift Gift) ([]byte, error) {
	p, err := s.purseOf(traveler).with(gift)
	if err != nil {
		return b, err
	}
	return s.appendComponent(s.AppendRecord(b, traveler), s.declaration(purseName), unsafe.Pointer(&p)), nil
}

// Endow adds a gift to a traveler, unless [State.AppendEndowedRecord] would
// refuse it. Call it once that is committed.
func (s *State) Endow(traveler ecs.Entity, gift Gift) {
	defer s.tape.begin(callEndow).thing(traveler).gift(gift).end()
	if p, err := s.purseOf(traveler).with(gift); err == nil {
		s.purses.Set(traveler, p)
	}
}

func (t *tape) gift(g Gift) *tape {
	resource := func(r level.Resource) { t.text(r.Name).number(int64(r.Count)) }
	return spellList(spellList(t.texts(g.Keepsakes), g.Resources, resource).text(g.Claim), g.Losses, resource)
}

func (p *playback) gift() Gift {
	resource := func() level.Resource { return level.Resource{Name: p.text(), Count: uint32(p.number())} }
	return Gift{listOf(p, p.text), listOf(p, resource), p.text(), listOf(p, resource)}
}
