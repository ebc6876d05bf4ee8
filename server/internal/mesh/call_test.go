package mesh_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
)

// caller returns node 1, on a network whose node 2 answers in a given way.
func caller(t *testing.T, answer func(context.Context, mesh.Node, mesh.Message) ([]byte, error)) (*meshtest.Network, *node) {
	network := meshtest.NewNetwork(t, narrow)
	join(network, mesh.Config{Self: 2, Answer: answer})
	return network, join(network, mesh.Config{Self: 1})
}

func TestEachCallGetsItsOwnReply(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, a := caller(t, func(_ context.Context, from mesh.Node, request mesh.Message) ([]byte, error) {
			time.Sleep(time.Duration(255-request.Topic) * time.Millisecond)
			if request.Topic == 7 {
				return nil, fmt.Errorf("%s is full, node %d", request.Label, from)
			}
			return request.Body, nil
		})
		var calls sync.WaitGroup
		for i := range byte(50) {
			calls.Go(func() {
				body := bytes.Repeat([]byte{i}, int(i))
				if i == 20 {
					body = make([]byte, 200<<10)
				}
				reply, err := a.Call(t.Context(), 2, mesh.Message{Topic: mesh.Topic(i), Label: "harbour", Body: body})
				if i == 7 && !errors.Is(err, mesh.RemoteError("harbour is full, node 1")) || i != 7 && (err != nil || !bytes.Equal(reply, body)) {
					t.Errorf("call %d got %d bytes, %v", i, len(reply), err)
				}
			})
		}
		calls.Wait()
	})
}

func TestAnAnswerEndsWhenItsCallerGoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ended := make(chan time.Time, 1)
		network, a := caller(t, func(ctx context.Context, _ mesh.Node, _ mesh.Message) ([]byte, error) {
			<-ctx.Done()
			ended <- time.Now()
			return nil, ctx.Err()
		})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := a.Call(ctx, 2, mesh.Message{})
		if gaveUp := time.Now(); !errors.Is(err, context.DeadlineExceeded) || (<-ended).Sub(gaveUp) > 2*narrow.Latency {
			t.Errorf("the call gave %v, and its answer ended %v later", err, time.Since(gaveUp))
		}

		start := time.Now()
		time.AfterFunc(time.Second, func() { network.Cut(1) })
		if _, err = a.Call(t.Context(), 2, mesh.Message{}); !errors.Is(err, mesh.ErrUnreachable) || (<-ended).Sub(start) > 2200*time.Millisecond {
			t.Errorf("the call gave %v, and its answer ended after %v", err, time.Since(start))
		}
	})
}

func TestACallBeyondALimitIsToldWhich(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		huge := make([]byte, mesh.MaxBodyBytes+1)
		_, a := caller(t, func(ctx context.Context, _ mesh.Node, request mesh.Message) ([]byte, error) {
			if request.Label == "wait" {
				<-ctx.Done()
			}
			return huge, nil
		})
		refused := func(request mesh.Message, want string) {
			t.Helper()
			if _, err := a.Call(t.Context(), 2, request); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("want %q, got %v", want, err)
			}
		}
		refused(mesh.Message{Body: huge}, "allowed: 83886080")
		refused(mesh.Message{}, "allowed: 83886080")
		for range 4096 {
			go a.Call(t.Context(), 2, mesh.Message{Label: "wait"}) //nolint:errcheck // It ends with the test.
		}
		time.Sleep(time.Second)
		refused(mesh.Message{}, "already answering 4096 calls")
	})
}
