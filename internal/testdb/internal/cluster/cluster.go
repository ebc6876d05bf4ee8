// Package cluster runs a throwaway PostgreSQL server on a private socket.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
)

// Variable is the environment variable that names a server for tests.
const Variable = "WAYFARE_TEST_DATABASE"

const (
	startTimeout = 2 * time.Minute
	startPoll    = 20 * time.Millisecond

	// A socket's whole path must fit in about 100 bytes.
	longestTempDir = 50
)

// keeper runs the server until its standard input closes, which the kernel sees
// to however our process ends, and then removes the folder. Meanwhile each line
// is an order. $1 holds the programs, $2 is the folder, and $3 any TCP address.
const keeper = `
cd "$2" || exit
programs=$1 folder=$2 address=$3
start() {
	("$programs/postgres" -D data -k "$folder" -p 5432 -c listen_addresses="$address" -c max_connections=300 -c shared_buffers=64MB || : >failed) >>log 2>&1 &
}
stop() {
	while [ ! -e failed ] && [ ! -s data/postmaster.pid ] && kill -0 $! 2>/dev/null; do sleep 1; done
	read -r server <data/postmaster.pid && kill -"${1:-QUIT}" "$server"
	wait
}
shutdown() { stop INT; }
if "$programs/initdb" -D data -U wayfare -A trust -E UTF8 --locale=C --no-sync >log 2>&1; then
	echo "host all all all trust" >>data/pg_hba.conf
	start
else
	: >failed
fi
while read -r order; do "$order"; done
stop
cd / && rm -rf "$folder"
`

// Cluster is a running server. It stops when Stop is called or this process ends.
type Cluster struct {
	URL string // of its maintenance database

	folder   string
	keeper   *exec.Cmd
	lifeline io.WriteCloser
}

// Start makes a server and waits until it answers. Its fsync is on, so that
// benchmarks pay what a real commit costs.
func Start() (*Cluster, error) { return StartOn("") }

// StartOn is Start for a server that also listens on port 5432 of a TCP address.
// It asks for no password, so the address must be in a private network.
func StartOn(address string) (*Cluster, error) {
	programs, err := Find()
	if err != nil {
		return nil, err
	}
	folder, err := makeFolder("wayfare-postgres-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{URL: "postgres://wayfare@/postgres?port=5432&sslmode=disable&host=" + url.QueryEscape(folder), folder: folder}
	if err := c.start(keeper, programs, folder, address); err != nil {
		return nil, fmt.Errorf("start PostgreSQL from %s: %w", programs, err)
	}
	return c, nil
}

// start runs a keeper's script, and waits until the server answers.
func (c *Cluster) start(script string, args ...string) error {
	if err := c.keep(script, args...); err != nil {
		return errors.Join(err, os.RemoveAll(c.folder))
	}
	if err := c.awaitReady(); err != nil {
		log, _ := os.ReadFile(filepath.Join(c.folder, "log"))
		return errors.Join(fmt.Errorf("%w\n%s", err, log), c.Stop())
	}
	return nil
}

func makeFolder(prefix string) (string, error) {
	parent := os.TempDir()
	if len(parent) > longestTempDir || os.Geteuid() == 0 { // root's own may be closed to the server's user
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, prefix)
}

func (c *Cluster) keep(script string, args ...string) (err error) {
	c.keeper = exec.Command("/bin/sh", append([]string{"-c", script, "wayfare-keeper"}, args...)...)
	c.keeper.Dir = "/"
	c.keeper.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH"), "LC_ALL=C"}
	if err := detach(c.keeper, c.folder); err != nil {
		return err
	}
	if c.lifeline, err = c.keeper.StdinPipe(); err != nil {
		return err
	}
	return c.keeper.Start()
}

func (c *Cluster) awaitReady() error {
	ctx, cancel := context.WithTimeout(context.Background(), startTimeout)
	defer cancel()
	for {
		conn, err := pgx.Connect(ctx, c.URL)
		if err == nil {
			return conn.Close(ctx)
		}
		if _, absent := os.Stat(filepath.Join(c.folder, "failed")); absent == nil || ctx.Err() != nil {
			return err
		}
		time.Sleep(startPoll)
	}
}

// Crash ends the server with no checkpoint, as a power cut would.
func (c *Cluster) Crash() error { return c.halt("stop") }

// Shutdown ends every session, and then the server in good order.
func (c *Cluster) Shutdown() error { return c.halt("shutdown") }

func (c *Cluster) halt(order string) error {
	if _, err := io.WriteString(c.lifeline, order+"\n"); err != nil {
		return err
	}
	for deadline := time.Now().Add(startTimeout); time.Now().Before(deadline); time.Sleep(startPoll) {
		if _, err := os.Stat(filepath.Join(c.folder, "data", "postmaster.pid")); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	return errors.New("PostgreSQL does not stop")
}

// Recover starts a server again after Crash or Shutdown, and waits until it answers.
func (c *Cluster) Recover() error {
	if _, err := io.WriteString(c.lifeline, "start\n"); err != nil {
		return err
	}
	return c.awaitReady()
}

// Stop ends the server and waits until its folder is gone.
func (c *Cluster) Stop() error { return errors.Join(c.lifeline.Close(), c.keeper.Wait()) }
