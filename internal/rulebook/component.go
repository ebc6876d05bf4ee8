package rulebook

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/wayfare/wayfare/internal/plain"
)

// Use says where a component goes. The constants of ecs/rules describe each.
type Use uint8

// The uses.
const (
	Saved Use = 1 << iota
	Public
	Private
	Predicted
	// OfRoom marks a component that the room has, and no thing.
	OfRoom

	// Sent has the uses that reach a client.
	Sent = Public | Private | Predicted
)

const (
	wordSize = 4
	// maxSent is how many of the game's components go to one audience. The engine has the rest of a 32-bit mask.
	maxSent = 16
	// The most words in a thing's component, and in one of the room.
	maxThingWords, maxRoomWords = 1 << 10, 1 << 14
	// maxPublicRoomBytes keeps what a room tells of itself within a frame.
	maxPublicRoomBytes = 32 << 10
)

const publicWords, privateWords, predictedWords = 64, 32, 32

// budgets keep any one thing's state within a snapshot, beside all else that is in it.
var budgets = [...]struct {
	use   Use
	name  string
	words int
}{{Public, "Public", publicWords}, {Private, "Private", privateWords}, {Predicted, "Predicted", predictedWords}}

// Component is a declared component, with its type erased.
type Component struct {
	Name  string
	Use   Use
	Type  *plain.Type
	Index int

	book      *Book
	stored    []string // Its name in records, and then those that it had.
	newColumn func() column
}

// AddComponent declares a component. One that is refused can be stored, and goes nowhere.
func AddComponent[T any](b *Book, name string, use Use, was []string) *Component {
	c := newComponent[T](b, name)
	for _, name := range append([]string{name}, was...) {
		if !b.claim("component", name) {
			return c
		}
		c.stored = append(c.stored, storedPrefix+name)
	}
	t, err := plain.Of(reflect.TypeFor[T]())
	if err == nil {
		err = judge(t, use)
	}
	if err != nil {
		b.Refuse("component", name, err)
		return c
	}
	if c.Type, c.Use = t, use; use&Sent != 0 {
		b.share("component", name, fmt.Sprint(use, t))
	}
	return c
}

func newComponent[T any](b *Book, name string) *Component {
	empty, _ := plain.Of(reflect.TypeFor[struct{}]()) // It cannot fail.
	c := &Component{Name: name, Type: empty, Index: len(b.components), book: b, newColumn: func() column { return new(Column[T]) }}
	b.components = append(b.components, c)
	return c
}

func judge(t *plain.Type, use Use) error {
	most := maxThingWords
	if use&OfRoom != 0 {
		most = maxRoomWords
	}
	switch {
	case t.Slices:
		return errors.New("only a message can hold a slice: use an array")
	case use&Public != 0 && use&Private != 0:
		return errors.New("it cannot be both Public and Private")
	case use&OfRoom != 0 && use&(Private|Predicted) != 0:
		return errors.New("a room's component can only be Saved and Public, which lets predicted systems read it")
	case t.Words > most:
		return fmt.Errorf("it takes %d bytes, and the most is %d", wordSize*t.Words, wordSize*most)
	default:
		return nil
	}
}

func (b *Book) overBudget() (problems []error) {
	for _, budget := range budgets {
		var names []string
		words := 0
		for _, c := range b.Sent(budget.use) {
			if c != b.controlsIn {
				names, words = append(names, c.Name), words+c.Type.Words
			}
		}
		if len(names) > maxSent || words > budget.words {
			problems = append(problems, fmt.Errorf("the %s components %q are %d and take %d bytes, and the most is %d of %d bytes in all",
				budget.name, names, len(names), wordSize*words, maxSent, wordSize*budget.words))
		}
	}
	size := 0
	for _, c := range b.components {
		if c.Use&(OfRoom|Public) == OfRoom|Public {
			size += len(c.stored[0]) + 1 + c.Type.MostBytes()
		}
	}
	if size > maxPublicRoomBytes {
		problems = append(problems, fmt.Errorf("the room's Public components can take %d bytes with their fields' names, and the most is %d", size, maxPublicRoomBytes))
	}
	return problems
}

// Sent returns the things' components that have a use, in order.
func (b *Book) Sent(use Use) []*Component {
	return slices.DeleteFunc(slices.Clone(b.components), func(c *Component) bool { return c.Use&use == 0 || c.Use&OfRoom != 0 })
}

// SentNames returns the names of the components that reach clients.
func (b *Book) SentNames() (names []string) {
	for _, c := range b.components {
		if c.Use&Sent != 0 && c != b.controlsIn {
			names = append(names, c.Name)
		}
	}
	return names
}

// Component returns the component with a name, or nil.
func (b *Book) Component(name string) *Component {
	if i := slices.IndexFunc(b.components, func(c *Component) bool { return c.Name == name }); i >= 0 {
		return b.components[i]
	}
	return nil
}
