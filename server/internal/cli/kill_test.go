package cli_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/netcode"
	"github.com/wayfare/wayfare/server/internal/cli"
)

// serveArguments tells a copy of the test binary to be a server, which can be killed.
const serveArguments = "TEST_SERVE_ARGUMENTS"

func TestMain(m *testing.M) {
	if args := os.Getenv(serveArguments); args != "" {
		ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt)
		os.Exit(cli.Run(ctx, strings.Split(args, "\n"), cli.Env{Stdout: os.Stdout, Stderr: os.Stderr, Bundle: page}))
	}
	m.Run()
}

// serveApart is serve in a process of its own, which a signal stops.
func serveApart(t *testing.T, args ...string) (url string, stop func(os.Signal)) {
	t.Helper()
	server := exec.CommandContext(t.Context(), os.Args[0])
	args = append([]string{"serve", "--listen", "localhost:0"}, args...)
	server.Env, server.Stderr = append(os.Environ(), serveArguments+"="+strings.Join(args, "\n")), t.Output()
	out, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("the server did not start", err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	line, _ := bufio.NewReader(out).ReadString('\n')
	return regexp.MustCompile(`http\S+`).FindString(line), func(with os.Signal) {
		t.Helper()
		if err := server.Process.Signal(with); err != nil || (server.Wait() == nil) != (with == os.Interrupt) {
			t.Fatalf("on %v the server ended with %v: %v", with, server.ProcessState, err)
		}
	}
}

// items returns those that a visitor sees.
func (v *visitor) items() (items []netcode.Thing) {
	for _, thing := range v.view().Things {
		if thing.Kind == sim.KindItem {
			items = append(items, thing)
		}
	}
	return items
}

func (v *visitor) carries() bool { return len(v.items()) > 0 && v.items()[0].Holder != 0 }

func TestADroppedItemIsInOnePlaceHoweverSoonTheServerStops(t *testing.T) {
	for _, with := range []os.Signal{os.Interrupt, os.Kill} {
		for _, after := range []time.Duration{0, 10 * time.Millisecond, 500 * time.Millisecond} {
			t.Run(fmt.Sprint(with, " after ", after), func(t *testing.T) {
				t.Parallel()
				world := write(t, "hall.json", `{"format": 1, "id": "hall", "terrain": {"size": [64, 64], "cell": 1},
					"objects": [{"id": "lamp", "position": [1, 0.5, 0], "item": {}}]}`)
				flags := []string{"--data", t.TempDir(), "--world", world}
				url, stop := serveApart(t, flags...)
				v := visit(t, url)
				v.client.Press(sim.Interact)
				v.until("the pickup", v.carries)
				v.client.Drop(v.items()[0].Key)
				dropped := time.Now()
				v.until("the moment", func() bool { return time.Since(dropped) >= after })
				shown := !v.carries()
				stop(with)

				url, _ = serve(t, flags...)
				v = visitAs(t, url, traveler{credential: v.credential})
				if items := v.items(); len(items) != 1 || shown && v.carries() {
					t.Errorf("the drop was shown: %v; after the restart the items are %+v", shown, items)
				}
				if r := run(t, "audit", flags[0], flags[1]); r.status != 0 || !strings.Contains(r.stdout, "items: 1,") {
					t.Errorf("got %+v", r)
				}
			})
		}
	}
}
