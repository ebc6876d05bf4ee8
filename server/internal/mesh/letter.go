package mesh

// Each lane is a run of letters:
//
//	size    varint   of all that follows
//	kind    1 byte
//	number  varint   the call or the circuit, or 0
//	topic   1 byte
//	label   varint, and that many bytes
//	body    the rest

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// MaxBodyBytes is the most in a message, request or reply: the largest checkpoint, and what moves with it.
	MaxBodyBytes  = 80 << 20
	maxLabelBytes = 1 << 10
	maxHeadBytes  = 2 + 2*binary.MaxVarintLen64 + maxLabelBytes
)

type kind uint8

const (
	kindMessage kind = iota
	kindCall
	kindCancel
	kindReply
	kindFailure // A reply whose body is an error's text.
	kindOpen
	kindCarry
	kindClose
	kinds
)

type letter struct {
	kind   kind
	number uint64
	Message
}

func (m Message) check() error {
	if len(m.Body) > MaxBodyBytes || len(m.Label) > maxLabelBytes {
		return fmt.Errorf("a message between nodes has %d bytes and a label of %d; allowed: %d and %d", len(m.Body), len(m.Label), MaxBodyBytes, maxLabelBytes)
	}
	return nil
}

// write leaves any error in w, for its Flush.
func (l *letter) write(w *bufio.Writer) {
	var space [64]byte
	head := wire.AppendBytes(append(wire.AppendUint(append(space[:0], byte(l.kind)), l.number), byte(l.Topic)), l.Label)
	_, _ = w.Write(append(wire.AppendUint(w.AvailableBuffer(), uint64(len(head)+len(l.Body))), head...))
	_, _ = w.Write(l.Body)
}

func readLetter(from *bufio.Reader) (letter, error) {
	data, err := readSized(from, maxHeadBytes+MaxBodyBytes)
	if err != nil {
		return letter{}, err
	}
	r := wire.NewReader(data)
	l := letter{kind: kind(r.UintUpTo(uint64(kinds - 1))), number: r.Uint(), Message: Message{Topic: Topic(r.Byte()), Label: r.Text()}}
	if l.Body = r.Take(r.Len()); r.Err() != nil {
		return letter{}, fmt.Errorf("a letter is malformed: %w", r.Err())
	}
	return l, l.check()
}

// readSized reads what wire.AppendBytes wrote.
func readSized(from *bufio.Reader, limit uint64) ([]byte, error) {
	size, err := binary.ReadUvarint(from)
	if err != nil {
		return nil, err
	}
	if size > limit {
		return nil, fmt.Errorf("%d bytes were announced; allowed: %d", size, limit)
	}
	data := make([]byte, size)
	_, err = io.ReadFull(from, data)
	return data, err
}
