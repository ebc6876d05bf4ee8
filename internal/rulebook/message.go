package rulebook

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/wayfare/wayfare/internal/plain"
	"github.com/wayfare/wayfare/internal/wire"
)

// maxMessageBytes keeps a message within the server's frame. A client's are smaller still.
const maxMessageBytes = 32 << 10

// Message is a declared message, with its type erased.
type Message struct {
	Name string

	form    *plain.Type
	goType  reflect.Type
	refusal error
}

// AddMessage declares a message.
func (b *Book) AddMessage(name string, t reflect.Type) *Message {
	m := &Message{Name: name, goType: t}
	if m.form, m.refusal = plain.Of(t); !b.claim("message", name) {
		return m
	}
	if m.refusal != nil {
		b.Refuse("message", name, m.refusal)
		return m
	}
	b.messages = append(b.messages, m)
	b.share("message", name, m.form.String())
	return m
}

// Message returns the message with a name, or an error that lists those that there are.
func (b *Book) Message(name string) (*Message, error) {
	if i := slices.IndexFunc(b.messages, func(m *Message) bool { return m.Name == name }); i >= 0 {
		return b.messages[i], nil
	}
	var names []string
	for _, m := range b.messages {
		names = append(names, m.Name)
	}
	return nil, fmt.Errorf("the rules have no message %.32q, only %q", name, names)
}

// Encode spells an addressable value, or says why it cannot be sent.
func (m *Message) Encode(v reflect.Value, things plain.Things) (string, error) {
	if m.refusal != nil {
		return "", m.explain(m.refusal)
	}
	if err := m.form.Check(v); err != nil {
		return "", m.explain(err)
	}
	data := m.form.Append(nil, v, things)
	if len(data) > maxMessageBytes {
		return "", m.explain(fmt.Errorf("it takes %d bytes, and the most is %d", len(data), maxMessageBytes))
	}
	return string(data), nil
}

// Decode is the inverse of Encode. Whatever the data, v ends up within its bounds.
func (m *Message) Decode(data string, v reflect.Value, things plain.Things) error {
	if m.refusal != nil {
		return m.explain(m.refusal)
	}
	r := wire.NewReader([]byte(data))
	m.form.Read(&r, v, things)
	return m.explain(r.Finish())
}

// EncodeAny is Encode for what [plain.Type.FromAny] takes.
func (m *Message) EncodeAny(value any, things plain.Things) (string, error) {
	v := reflect.New(m.goType).Elem()
	if err := m.form.FromAny(value, v, things); err != nil {
		return "", m.explain(err)
	}
	return m.Encode(v, things)
}

// DecodeAny is the inverse of EncodeAny.
func (m *Message) DecodeAny(data string, things plain.Things) (any, error) {
	v := reflect.New(m.goType).Elem()
	if err := m.Decode(data, v, things); err != nil {
		return nil, err
	}
	return m.form.ToAny(v, things), nil
}

func (m *Message) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the message %q: %w", m.Name, err)
}
