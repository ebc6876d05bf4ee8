// Package rules declares what a game's server and its clients share: components,
// controls, predicted systems and messages. Put the declarations in one package,
// and give its [Rules] both to the server and to the wasm.
//
// Declare everything at start-up, from one goroutine. A declaration that is wrong
// does not fail on the spot: [Rules.Err] lists them all, and the server will not start.
package rules

import "github.com/wayfare/wayfare/internal/rulebook"

// Rules is a game's declarations. Where one is asked for, nil stands for none.
type Rules rulebook.Book

// New returns rules that declare nothing yet.
func New() *Rules { return new(Rules) }

// Err returns all that is wrong with the declarations, or nil.
func (r *Rules) Err() error { return r.book().Err() }

// System declares a predicted system. Systems run in the order of their declaration on every
// tick, before anything moves: in the room, and again and again in each client's prediction.
//
// So a system must depend on nothing but its [Step], and change nothing else: no clock, no
// random numbers, no map order, and no variable that outlasts the call. A client has only
// the things near its player, and only their [Predicted] components.
func (r *Rules) System(name string, run func(*Step)) {
	r.book().AddSystem(name, func(s *rulebook.Step) { run((*Step)(s)) })
}

func (r *Rules) book() *rulebook.Book { return (*rulebook.Book)(r) }

// World is where components are: a [Step], a room on the server, or a client, which can only read.
type World interface {
	Components() *Components
}

// Components is a [World]'s storage. It is reached through a [Component].
type Components rulebook.Store

func storeOf(w World) *rulebook.Store { return (*rulebook.Store)(w.Components()) }
