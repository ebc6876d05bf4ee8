package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/console"
	"github.com/wayfare/wayfare/server/internal/draft"
	"github.com/wayfare/wayfare/server/internal/editor"
	"github.com/wayfare/wayfare/server/internal/node"
)

// playtestRegion is the id of the editor's region.
const playtestRegion = "playtest"

type editCommand struct {
	File     string   `arg:"" optional:"" default:"world.json" help:"The world file, which need not exist (default: ${default})."`
	Template string   `env:"-" placeholder:"NAME" help:"Start a file that is new from this: blank, or the id of a built-in world."`
	World    []string `sep:"none" placeholder:"FILE" help:"Another world for its doorways to lead to, besides the built-in ones. May be repeated."`
	Drafts   string   `placeholder:"DIR" help:"Where unsaved work and history are kept (default: in the user's cache)."`
	// The playtest has a journal of its own, which ends with it. These say where Publish stores a release.
	journalFlags
	reachFlags
	certificateFlags
	admissionFlags `group:"admission"`
	operatorFlags
}

// workbench is what `edit` adds to `serve`.
type workbench struct {
	session *editor.Session
	notes   *editor.Notes
	token   string
}

// api returns the editor's, and has its files watched until ctx ends. With no workbench it only inspects, for the operator.
func (w *workbench) api(ctx context.Context, watching *sync.WaitGroup, operators *console.Console, operator *console.Token) http.Handler {
	config := editor.Config{Opens: operator.Opens, Inspector: operators.Inspector, Ask: operators.Ask}
	if w == nil {
		return editor.New(config)
	}
	own, _ := console.NewToken(ctx, w.token, nil) // One that is given cannot fail.
	config.Opens = func(r *http.Request) bool { return own.Opens(r) || operator.Opens(r) }
	config.Session, config.Notes = w.session, w.notes
	operators.Files = map[string]func() (*level.Level, error){w.session.World: w.session.Saved}
	watching.Go(func() {
		if err := w.session.Watch(ctx); err != nil {
			w.session.Log.Error("the unsaved work could not be kept", "error", err)
		}
	})
	return editor.New(config)
}

func (c *editCommand) server() *serveCommand {
	const agents = 64
	return &serveCommand{serveFlags: serveFlags{
		reachFlags: c.reachFlags, certificateFlags: c.certificateFlags, admissionFlags: c.admissionFlags, operatorFlags: c.operatorFlags, MaxAgents: agents,
	}}
}

func (c *editCommand) Validate() error { return c.server().check() }

func (c *editCommand) Run(ctx context.Context, env Env) (err error) {
	d, region, err := c.open(env)
	if err != nil {
		return err
	}
	server := c.server()
	listener, err := server.bind()
	if err != nil {
		return err
	}
	defer listener.Close()
	client, err := clientHandler(ctx, env)
	if err != nil {
		return err
	}
	data, err := os.MkdirTemp("", "wayfare-playtest-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(data)) }()
	store, err := journal.Open(ctx, journal.Config{Dir: data})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	layout, err := env.game.LayOut(region)
	if err != nil {
		return err
	}
	notes := new(editor.Notes)
	log := notes.Tap(c.logger(env.Stderr))
	playtest := editor.Playtest{
		World: region.Worlds[0].ID, Running: layout.Sites[0].Current().Level(), Equip: env.game.Equip, Apply: layout.Supersede, Offer: store.PublishAssets, Log: log,
		Publish: func(ctx context.Context, l *level.Level) (string, error) { return c.publish(ctx, env, l) },
	}
	for _, w := range region.Worlds[1:] {
		playtest.Beside = append(playtest.Beside, w.Level)
	}
	server.bench = &workbench{editor.NewSession(d, playtest), notes, "wfe_" + strings.ToLower(rand.Text())}
	return server.serve(ctx, env, listener, client, node.Config{
		Atlas: layout, Journal: store, Build: client.Build(), Log: log, KeepReceipts: c.KeepReceipts, Games: env.game.Makers(),
	})
}

// open returns the draft, and a region whose first world is that, or a blank one while it has problems.
func (c *editCommand) open(env Env) (*draft.Draft, *assets.Region, error) {
	region, err := c.neighbours(env)
	if err != nil {
		return nil, nil, err
	}
	var beside []*level.Level
	for _, w := range region.Worlds {
		beside = append(beside, w.Level)
	}
	if c.Drafts == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return nil, nil, fmt.Errorf("%w; name a folder with --drafts", err)
		}
		c.Drafts = filepath.Join(cache, "wayfare", "drafts")
	}
	d, err := draft.Open(c.File, c.Drafts, beside)
	if err != nil {
		return nil, nil, err
	}
	if err := c.start(d, env); err != nil {
		return nil, nil, err
	}
	own := region.Worlds[0]
	if own.ID, own.Level = d.ID(), d.Compiled.Level; own.Level == nil {
		own.Level = draft.BlankLevel(own.ID)
	}
	own.Name = own.Level.Name
	others := slices.DeleteFunc(region.Worlds, func(w assets.RegionWorld) bool { return w.ID == own.ID })
	return d, &assets.Region{ID: playtestRegion, Worlds: append([]assets.RegionWorld{own}, others...)}, nil
}

func (c *editCommand) start(d *draft.Draft, env Env) error {
	switch {
	case c.Template != "" && !d.IsEmpty():
		return fmt.Errorf("%s has been started already: leave out --template, or name a new file", c.File)
	case c.Template != "":
		return d.StartFrom(d.Revision, c.Template)
	case d.IsEmpty():
	case d.Compiled.Level == nil:
		fmt.Fprintf(env.Stderr, "%v\nThe playtest is blank until that is mended.\n", d.Compiled.Problems)
	case d.Unsaved():
		fmt.Fprintf(env.Stderr, "%s has unsaved edits from last time, which the editor still has.\n", c.File)
	}
	return nil
}

// neighbours returns the binary's worlds, and those of --world, which take the place of any with their ids.
func (c *editCommand) neighbours(env Env) (*assets.Region, error) {
	region, err := env.game.Catalog(nil).DefaultRegion()
	if err != nil {
		return nil, err
	}
	for _, file := range c.World {
		w := region.Worlds[0]
		if w.Level, err = assets.LoadWorld(file); err != nil {
			return nil, err
		}
		w.ID, w.Name = w.Level.ID, w.Level.Name
		region.Worlds = append(slices.DeleteFunc(region.Worlds, func(other assets.RegionWorld) bool { return other.ID == w.ID }), w)
	}
	return region, nil
}
