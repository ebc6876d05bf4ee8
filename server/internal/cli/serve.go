package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/accounts"
	"github.com/wayfare/wayfare/server/internal/agency"
	"github.com/wayfare/wayfare/server/internal/console"
	"github.com/wayfare/wayfare/server/internal/lobby"
	"github.com/wayfare/wayfare/server/internal/node"
)

// maxCommitDelay leaves a player who joins time to be admitted.
const maxCommitDelay = 10 * time.Second

// maxAgents bounds --max-agents. The node runs each agent's client and autopilot.
const maxAgents = 4096

// roundTripEvery is how often each player's round trip is measured.
const roundTripEvery = 2 * time.Second

// defaultData is the default of --data.
const defaultData = "wayfare-data"

type journalFlags struct {
	Data     string `default:"wayfare-data" placeholder:"DIR" help:"The folder of the embedded journal (default: ${default})."`
	Database string `placeholder:"URL" help:"Keep the journal in this PostgreSQL database instead. The PG* variables supply what it leaves out."`
}

func (f journalFlags) own() journal.Config { return journal.Config{URL: f.Database, Dir: f.Data} }

func (f journalFlags) shared() journal.Config {
	return journal.Config{URL: f.Database, Dir: f.Data, Shared: true}
}

// serveFlags are also the doctor's.
type serveFlags struct {
	journalFlags
	regionFlags
	reachFlags
	certificateFlags
	admissionFlags `group:"admission"`
	MaxAgents      int `group:"admission" default:"64" placeholder:"N" help:"How many programs may play through /agent at once (default: ${default})."`
	nodeFlags      `group:"nodes"`
	operatorFlags
	recordFlags `group:"operating"`
	CommitDelay time.Duration `group:"operating" placeholder:"TIME" help:"Hold each commit this long, like 400ms, to see the game on a slow database."`
}

func (c *serveFlags) check() error {
	if c.CommitDelay < 0 || c.CommitDelay > maxCommitDelay {
		return fmt.Errorf("--commit-delay is %v; allowed: 0 to %v", c.CommitDelay, maxCommitDelay)
	}
	_, err := c.policy()
	return cmp.Or(c.checkReach(), c.checkCertificate(), err, inRange("--max-agents", c.MaxAgents, 0, maxAgents), c.checkNode(), c.checkOperator())
}

type serveCommand struct {
	serveFlags

	bench *workbench // Nil unless it serves for `edit`.
}

func (c *serveCommand) Validate() error { return c.check() }

func (c *serveCommand) Run(ctx context.Context, env Env) (err error) {
	region, err := c.region(env.game)
	if err != nil {
		return err
	}
	listener, err := c.bind()
	if err != nil {
		return err
	}
	defer listener.Close()
	store, err := journal.Open(ctx, c.own())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	client, err := clientHandler(ctx, env)
	if err != nil {
		return err
	}
	log := c.logger(env.Stderr)
	if c.leavesJournalBehind(ctx, store) {
		log.Warn("the database is empty, but the data folder has a journal, whose travelers are not served", "folder", c.Data, "remedy", moveJournal)
	}
	layout, err := c.layOut(ctx, env.game, region, store, log)
	if err != nil {
		return err
	}
	recordings, err := c.recordings(log)
	if err != nil {
		return err
	}
	defer recordings.Wait()
	return c.serve(ctx, env, listener, client, node.Config{
		Atlas: layout, Journal: store, MaxActiveRooms: region.MaxActiveRooms, Build: client.Build(), Log: log, Recordings: recordings,
		CommitDelay: c.CommitDelay, KeepReceipts: c.KeepReceipts, Games: env.game.Makers(),
	})
}

// serve stops the node before the sockets, so that players are told why.
func (c *serveCommand) serve(ctx context.Context, env Env, listener *transport.Server, client http.Handler, config node.Config) error {
	ctx, drain := context.WithCancel(ctx)
	defer drain()
	listening, stopListening := context.WithCancel(context.WithoutCancel(ctx))
	var watching sync.WaitGroup
	defer watching.Wait()
	defer stopListening()
	token, err := console.NewToken(ctx, c.OperatorToken, config.Journal)
	if err != nil {
		return err
	}
	secure, err := c.certify(listening, listener, config.Journal, config.Log)
	if err != nil {
		return err
	}
	n, err := c.startNode(ctx, listener, config)
	if err != nil {
		return err
	}
	policy, _ := c.policy() // Validate has checked it.
	gate := accounts.New(accounts.Config{Journal: n.Journal, Atlas: n.Atlas, Log: n.Log, EachRoom: n.EachRoom})
	policy.Gatekeeper, policy.SignIn = gate, env.game.SignIn
	l := lobby.New(listening, lobby.ConfigOf(n, policy))
	gate.Mount(l)
	watching.Go(func() { gate.Run(listening) })
	listener.Gate, listener.Share, listener.Public.Others = l.Gate, l.Share(), l

	pages, guard := http.NewServeMux(), listener.Public.Guard
	agents := guard(agency.New(agency.Config{Lobby: l, Release: n.Release, MaxAgents: c.MaxAgents, Log: n.Log, Rules: n.Atlas.Rules}))
	pages.Handle("/", l.WithRoutes(env.game.Mux(n.Journal, n.Atlas.Region), l.Pages(client, guard), guard))
	pages.Handle("/agent", agents)
	pages.Handle("/agent/", agents)
	operators := console.New(n, token, drain)
	operators.Mount(pages)
	pages.Handle("/edit/", c.bench.api(listening, &watching, operators, token))

	c.announce(env, listener.Port())
	ended := make(chan error, 1)
	go func() { ended <- listener.Serve(listening, secure(pages), play(l, n), n.Log) }()
	select {
	case err := <-ended:
		return errors.Join(err, n.Stop())
	case <-ctx.Done():
		err := n.Stop()
		stopListening()
		return errors.Join(err, <-ended)
	}
}

// play serves each player's connection, and measures its round trip meanwhile.
func play(l *lobby.Lobby, n *node.Node) func(transport.Conn) {
	return func(conn transport.Conn) {
		over := make(chan struct{})
		defer close(over)
		go func() {
			for due := time.Tick(roundTripEvery); ; {
				select {
				case <-over:
					return
				case <-due:
				}
				if d, known := transport.RoundTrip(conn); known {
					n.Monitor.RoundTrip(string(conn.Kind()), d)
				}
			}
		}()
		l.Play(conn)
	}
}
