package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/wayfare/wayfare/assets/bundle"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/netcode/transport"
	"github.com/wayfare/wayfare/server/internal/accounts"
	"github.com/wayfare/wayfare/server/internal/agency"
	"github.com/wayfare/wayfare/server/internal/lobby"
	"github.com/wayfare/wayfare/server/internal/node"
)

// maxCommitDelay leaves a player who joins time to be admitted.
const maxCommitDelay = 10 * time.Second

// maxAgents bounds --max-agents. The node runs each agent's client and autopilot.
const maxAgents = 4096

type journalFlags struct {
	Data     string `default:"wayfare-data" placeholder:"DIR" help:"The folder of the embedded journal (default: ${default})."`
	Database string `placeholder:"URL" help:"Keep the journal in this PostgreSQL database instead."`
}

type serveCommand struct {
	Listen       string `default:"localhost:7420" placeholder:"HOST:PORT" help:"Where to listen (default: ${default}). Port 0 is any free one."`
	PublicOrigin string `placeholder:"URL" help:"Where players find the page, behind a proxy or a port forward, like https://game.example."`
	PublicUDP    string `name:"public-udp" placeholder:"HOST:PORT" help:"Where players' UDP goes (default: the public origin's host, and the port of --listen)."`
	journalFlags
	recordFlags
	CommitDelay time.Duration `placeholder:"TIME" help:"Hold each commit this long, like 400ms, to see the game on a slow database."`
	MaxAgents   int           `default:"64" placeholder:"N" help:"How many programs may play through /agent at once (default: ${default})."`
	admissionFlags
	regionFlags
	nodeFlags
}

func (c *serveCommand) Validate() error {
	_, port, err := net.SplitHostPort(c.Listen)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return fmt.Errorf("--listen is %q; allowed: HOST:PORT with a port from 0 to 65535, like localhost:7420", c.Listen)
	}
	if c.CommitDelay < 0 || c.CommitDelay > maxCommitDelay {
		return fmt.Errorf("--commit-delay is %v; allowed: 0 to %v", c.CommitDelay, maxCommitDelay)
	}
	if err := inRange("--max-agents", c.MaxAgents, 0, maxAgents); err != nil {
		return err
	}
	if err := (transport.Public{Origin: c.PublicOrigin}).Check(); err != nil {
		return fmt.Errorf("--public-origin: %w", err)
	}
	if err := c.public().Check(); err != nil {
		return fmt.Errorf("--public-udp: %w", err)
	}
	if _, err := c.policy(); err != nil {
		return err
	}
	return c.checkNode()
}

func (c *serveCommand) public() transport.Public {
	return transport.Public{Origin: c.PublicOrigin, UDP: c.PublicUDP}
}

func (c *serveCommand) Run(ctx context.Context, env Env) (err error) {
	region, err := c.region(env.game)
	if err != nil {
		return err
	}
	listener, err := transport.Listen(c.Listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	store, err := journal.Open(ctx, journal.Config{URL: c.Database, Dir: c.Data})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	client, err := clientHandler(ctx, env)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(env.Stderr, nil))
	layout, err := c.layOut(ctx, env.game, region, store, log)
	if err != nil {
		return err
	}
	recordings, err := c.recordings(log)
	if err != nil {
		return err
	}
	defer recordings.Wait()
	n, err := c.startNode(ctx, listener, node.Config{
		Atlas: layout, Journal: store, MaxActiveRooms: region.MaxActiveRooms, Build: client.Build(), Log: log, Recordings: recordings,
		CommitDelay: c.CommitDelay, Games: env.game.Makers(),
	})
	if err != nil {
		return err
	}
	return c.serve(ctx, env, listener, n, client)
}

// serve stops the node before the sockets, so that players are told why.
func (c *serveCommand) serve(ctx context.Context, env Env, listener *transport.Server, n *node.Node, client http.Handler) error {
	listening, stopListening := context.WithCancel(context.WithoutCancel(ctx))
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stopListening()
	policy, _ := c.policy() // Validate has checked it.
	gate := accounts.New(accounts.Config{Journal: n.Journal, Atlas: n.Atlas, Log: n.Log, EachRoom: n.EachRoom})
	policy.Gatekeeper, policy.SignIn = gate, env.game.SignIn
	l := lobby.New(listening, lobby.ConfigOf(n, policy))
	gate.Mount(l)
	watching.Go(func() { gate.Run(listening) })
	listener.Public, listener.Gate = c.public(), l.Gate
	listener.Public.Others = l

	pages, guard := http.NewServeMux(), listener.Public.Guard
	agents := guard(agency.New(agency.Config{Lobby: l, Release: n.Release, MaxAgents: c.MaxAgents, Log: n.Log, Rules: n.Atlas.Rules}))
	pages.Handle("/", l.WithRoutes(env.game.Mux(n.Journal, n.Atlas.Region), l.Pages(client, guard), guard))
	pages.Handle("/agent", agents)
	pages.Handle("/agent/", agents)

	fmt.Fprintf(env.Stdout, "Wayfare is open at http://%s\n", c.address(listener.Port()))
	ended := make(chan error, 1)
	go func() {
		ended <- listener.Serve(listening, pages, func(conn transport.Conn) { l.Play(conn) }, n.Log)
	}()
	select {
	case err := <-ended:
		return errors.Join(err, n.Stop())
	case <-ctx.Done():
		err := n.Stop()
		stopListening()
		return errors.Join(err, <-ended)
	}
}

// address returns where a browser on this machine finds the server.
func (c *serveCommand) address(port int) string {
	host, _, _ := net.SplitHostPort(c.Listen)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return net.JoinHostPort(host, strconv.Itoa(port))
}

func clientHandler(ctx context.Context, env Env) (_ *bundle.Handler, err error) {
	files := env.Bundle
	if files == nil {
		if files, err = bundle.Cached(ctx, env.Stderr); err != nil {
			return nil, err
		}
	}
	return bundle.NewHandler(files)
}

type bundleCommand struct {
	Dir string `arg:"" help:"The folder to write."`
}

func (c *bundleCommand) Run(ctx context.Context, env Env) error {
	return bundle.Build(ctx, c.Dir, env.Stderr)
}
