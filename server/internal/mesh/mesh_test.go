package mesh_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/mesh/meshtest"
)

func TestMessagesSentWhileDiallingArriveInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, a, b := pair(t, narrow)
		const count = 1000
		for i := range count {
			if !a.Send(2, mesh.Message{Topic: mesh.Topic(i), Label: fmt.Sprint(i), Body: make([]byte, i)}) {
				t.Fatalf("message %d was dropped", i)
			}
		}
		for i := range count {
			if got := <-b.inbox; got.Topic != mesh.Topic(i) || got.Label != fmt.Sprint(i) || len(got.Body) != i {
				t.Fatalf("message %d came as topic %d, label %s and %d bytes", i, got.Topic, got.Label, len(got.Body))
			}
		}
	})
}

func TestACheckpointHoldsUpNoCrossing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, a, b := pair(t, meshtest.Path{Latency: time.Millisecond, BitsPerSecond: 100e6})
		checkpoint := bytes.Repeat([]byte("0123456789"), 200_000) // 160 ms on the wire.
		a.Send(2, mesh.Message{Body: checkpoint})
		time.Sleep(50 * time.Millisecond)
		sent := time.Now()
		a.Send(2, mesh.Message{Label: "island", Body: make([]byte, 4000)})
		if first := <-b.inbox; first.Label != "island" || time.Since(sent) > time.Second/30 {
			t.Errorf("%d bytes came first, after %v", len(first.Body), time.Since(sent))
		}
		if !bytes.Equal((<-b.inbox).Body, checkpoint) {
			t.Error("the checkpoint changed on its way")
		}
	})
}

func TestSendDropsWhatItCannotQueueAndDoesNotAllocate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, a, _ := pair(t, narrow)
		const absent = 300
		queued := func(body []byte) (count int) {
			for a.Send(absent, mesh.Message{Body: body}) {
				count++
			}
			return count
		}
		huge := make([]byte, mesh.MaxBodyBytes+1)
		if small, large, tooLarge := queued(nil), queued(huge[:32<<20]), queued(huge); small != 4096 || large != 4 || tooLarge != 0 {
			t.Errorf("%d small messages were queued, %d large and %d too large", small, large, tooLarge)
		}
		a.Send(absent+1, mesh.Message{})
		synctest.Wait()
		if allocations := testing.AllocsPerRun(1000, func() { a.Send(absent+1, mesh.Message{Label: "room", Body: huge[:100]}) }); allocations != 0 {
			t.Errorf("a message takes %v allocations", allocations)
		}
	})
}

func TestAPeerThatIsCutOffIsLostInASecondAndFoundAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, lost := meshtest.NewNetwork(t, narrow), make(chan mesh.Node, 100)
		a, b := join(network, mesh.Config{Self: 1, Lost: func(n mesh.Node, _ error) { lost <- n }}), join(network, mesh.Config{Self: 2})
		a.ping(t, 2)
		if time.Sleep(time.Minute); len(lost) > 0 || a.Reach(2) != nil {
			t.Fatal("an idle link was lost")
		}

		a.ping(t, 2) // Silence counts from the last packet, which on an idle link may be a keep-alive ago.
		heal, cut := network.Cut(2), time.Now()
		_, err := a.Call(t.Context(), 2, mesh.Message{})
		if took := time.Since(cut); !errors.Is(err, mesh.ErrUnreachable) || took < 800*time.Millisecond || took > 1200*time.Millisecond || <-lost != 2 {
			t.Errorf("after %v the call gave %v", took, err)
		}
		for range 100 {
			if time.Sleep(100 * time.Millisecond); !errors.Is(a.Reach(2), mesh.ErrUnreachable) {
				t.Fatal("a node that is cut off can be reached")
			}
		}
		if log := a.log.String(); strings.Count(log, "fallen silent") != 1 || strings.Count(log, "nothing answers at UDP 10.0.0.2:7420") != 1 {
			t.Errorf("the log should say each once:\n%s", log)
		}

		heal()
		for healed := time.Now(); a.Reach(2) != nil; time.Sleep(10 * time.Millisecond) {
			if time.Since(healed) > 1500*time.Millisecond {
				t.Fatal(a.Reach(2))
			}
		}
		a.ping(t, 2)
		b.ping(t, 1)
	})
}

func TestAPeerThatStopsIsLostAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, a, b := pair(t, narrow)
		a.ping(t, 2)
		b.Close()
		time.Sleep(2 * narrow.Latency)
		if err := a.Reach(2); !errors.Is(err, mesh.ErrUnreachable) || !strings.Contains(err.Error(), "the node has stopped") || a.Send(2, mesh.Message{}) {
			t.Errorf("got %v", err)
		}
		if _, err := b.Call(t.Context(), 1, mesh.Message{}); !errors.Is(err, mesh.ErrUnreachable) {
			t.Errorf("a closed mesh's call gave %v", err)
		}
	})
}

func TestEachDialAsksForTheAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, unlisted := meshtest.NewNetwork(t, narrow), errors.New("not listed")
		answers := make(chan error, 2)
		answers <- unlisted
		answers <- nil
		join(network, mesh.Config{Self: 2})
		a := join(network, mesh.Config{Self: 1, Resolve: func(_ context.Context, to mesh.Node) (string, error) {
			return meshtest.Address(to).String(), <-answers
		}})
		if _, err := a.Call(t.Context(), 2, mesh.Message{}); !errors.Is(err, unlisted) {
			t.Errorf("got %v", err)
		}
		time.Sleep(300 * time.Millisecond)
		a.ping(t, 2)
	})
}
