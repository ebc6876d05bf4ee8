package rules

import (
	"reflect"

	"github.com/wayfare/wayfare/internal/rulebook"
)

// Envelope is a message of any type, as it travels.
type Envelope struct {
	Name string
	Data string
}

// Message is a T that a client can send to its room, and a room to its clients.
// Messages come reliably and in order. A client's is its player's word, and no more.
type Message[T any] struct{ declared *rulebook.Message }

// NewMessage declares a message. T is as for [Declare], and can also
// hold slices, with their most elements in a tag: `max:"10"`.
func NewMessage[T any](r *Rules, name string) Message[T] {
	return Message[T]{r.book().AddMessage(name, reflect.TypeFor[T]())}
}

// Name returns the message's name.
func (m Message[T]) Name() string { return m.declared.Name }

// Pack puts a value into an envelope, or says what in it is out of bounds.
func (m Message[T]) Pack(w World, value T) (Envelope, error) {
	data, err := m.declared.Encode(reflect.ValueOf(&value).Elem(), storeOf(w).Things())
	return Envelope{Name: m.Name(), Data: data}, err
}

// Unpack returns an envelope's value, which is within its bounds whoever made it. A thing
// that is not in this world is zero. It reports false for another message, or a malformed one.
func (m Message[T]) Unpack(w World, e Envelope) (value T, ok bool) {
	if e.Name != m.Name() {
		return value, false
	}
	var read T
	if m.declared.Decode(e.Data, reflect.ValueOf(&read).Elem(), storeOf(w).Things()) != nil {
		return value, false
	}
	return read, true
}

// Sender is a [World] with someone to send to, such as a client.
type Sender interface {
	World
	Post(Envelope) error
}

// Send packs a value and posts it.
func (m Message[T]) Send(from Sender, value T) error {
	e, err := m.Pack(from, value)
	if err != nil {
		return err
	}
	return from.Post(e)
}
