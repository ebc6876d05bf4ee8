package mesh

import (
	"context"
	"errors"
	"fmt"
)

// maxAnswering is how many of one peer's calls are answered at once.
const maxAnswering = 4096

var errTooManyCalls = fmt.Errorf("the node is already answering %d calls", maxAnswering)

// RemoteError is the text of an error that another node's Answer returned.
type RemoteError string

func (e RemoteError) Error() string { return string(e) }

// Call returns what another node's Answer does. It keeps the request's body. After any
// error but a [RemoteError], the request may or may not have been carried out.
func (m *Mesh) Call(ctx context.Context, to Node, request Message) ([]byte, error) {
	if err := request.check(); err != nil {
		return nil, err
	}
	l := m.link(to)
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.life, cancel)()

	number, replies, lane := l.numbers.Add(1), make(chan letter, 1), l.laneFor(request.Body)
	l.calls.Store(number, replies)
	defer l.calls.Delete(number)
	if lane.put(waiting, letter{kindCall, number, request}) {
		select {
		case reply := <-replies:
			return reply.result()
		case <-waiting.Done():
			lane.offer(letter{kind: kindCancel, number: number}) // If it is lost, the answer is only wasted.
		}
	}
	select {
	case reply := <-replies: // It came just before the link failed.
		return reply.result()
	default:
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return nil, l.failure()
}

func (l *letter) result() ([]byte, error) {
	if l.kind == kindFailure {
		return nil, RemoteError(l.Body)
	}
	return l.Body, nil
}

func (l *link) hearCall(next letter) {
	if next.kind == kindCall {
		l.answer(next)
		return
	}
	switch call, _ := l.calls.LoadAndDelete(next.number); call := call.(type) {
	case chan letter:
		call <- next
	case context.CancelFunc:
		call()
	}
}

func (l *link) answer(call letter) {
	if l.answering.Add(1) > maxAnswering {
		l.answering.Add(-1)
		l.reply(l.life, call.number, nil, errTooManyCalls)
		return
	}
	ctx, cancel := context.WithCancel(l.life)
	l.calls.Store(call.number, cancel)
	l.workers.Go(func() {
		defer l.answering.Add(-1)
		defer cancel()
		body, err := l.mesh.config.Answer(ctx, l.peer, call.Message)
		l.reply(ctx, call.number, body, err)
		l.calls.Delete(call.number)
	})
}

func (l *link) reply(ctx context.Context, number uint64, body []byte, err error) {
	reply := letter{kindReply, number, Message{Body: body}}
	if err = errors.Join(err, reply.check()); err != nil {
		reply.kind, reply.Body = kindFailure, []byte(err.Error())
	}
	if ctx.Err() == nil {
		l.laneFor(reply.Body).put(ctx, reply)
	}
}
