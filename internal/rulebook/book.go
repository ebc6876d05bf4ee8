// Package rulebook is the engine's side of ecs/rules: what a game has declared,
// and the storage of its components. The public types are these under other
// names and with other methods, so the engine converts a pointer to get at them.
package rulebook

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
)

const (
	maxName = 32
	// maxListing keeps a client's Hello within its frame. It holds over 100 declarations with the longest names.
	maxListing = 6 << 10
)

// Book is a game's declarations. It does not change once it is in use.
type Book struct {
	components []*Component
	messages   []*Message
	systems    []*System
	controls   []Control
	// controlsIn is the component that holds each traveler's controls, if there are any.
	controlsIn *Component

	taken    []string // Each declaration's kind and name.
	listing  []string
	problems []error
	inUse    atomic.Bool
}

// none stands in for a nil Book.
var none Book

// Use ends the declarations, and returns the book, or an empty one for nil.
func (b *Book) Use() *Book {
	if b == nil {
		return &none
	}
	if !b.inUse.Load() { // Rooms on many cores share it.
		b.inUse.Store(true)
	}
	return b
}

// Err returns all that is wrong with the declarations.
func (b *Book) Err() error {
	if b == nil {
		return nil
	}
	problems := slices.Concat(b.problems, b.overBudget())
	if size := len(b.Listing()); size > maxListing {
		problems = append(problems, fmt.Errorf("the names of all that clients share take %d bytes, and the most is %d", size, maxListing))
	}
	return errors.Join(problems...)
}

// System is a predicted system.
type System struct {
	Name string
	Run  func(*Step)
}

// AddSystem declares a predicted system.
func (b *Book) AddSystem(name string, run func(*Step)) {
	if b.claim("system", name) {
		b.systems = append(b.systems, &System{name, run})
		b.share("system", name, "")
	}
}

// Systems returns the predicted systems, in order.
func (b *Book) Systems() []*System { return b.systems }

// claim takes a name, and reports whether it was free and well formed.
func (b *Book) claim(kind, name string) bool {
	if b.inUse.Load() {
		panic(fmt.Sprintf("rules: the %s %q is declared after the rules were first used", kind, name))
	}
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."
	switch {
	case name == "" || len(name) > maxName || strings.Trim(name, allowed) != "":
		b.Refuse(kind, name, fmt.Errorf("a name has 1 to %d letters, digits, dots, dashes and underscores", maxName))
	case slices.Contains(b.taken, kind+" "+name):
		b.Refuse(kind, name, errors.New("the name is taken"))
	default:
		b.taken = append(b.taken, kind+" "+name)
		return true
	}
	return false
}

// Refuse notes what is wrong with a declaration, for Err.
func (b *Book) Refuse(kind, name string, problem error) {
	b.problems = append(b.problems, fmt.Errorf("the %s %q: %w", kind, name, problem))
}
