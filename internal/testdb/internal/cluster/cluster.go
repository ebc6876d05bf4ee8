// Package cluster runs a throwaway PostgreSQL server on a private socket.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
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
// to however our process ends, and then removes the folder. $1 holds the
// programs, and $2 is the folder.
const keeper = `
cd "$2" || exit
if "$1/initdb" -D data -U wayfare -A trust -E UTF8 --locale=C --no-sync >log 2>&1; then
	("$1/postgres" -D data -k "$2" -p 5432 -c listen_addresses= -c max_connections=300 -c shared_buffers=64MB || : >failed) >>log 2>&1 &
else
	: >failed
fi
read -r _
while [ ! -e failed ] && [ ! -s data/postmaster.pid ] && kill -0 $! 2>/dev/null; do sleep 1; done
read -r server <data/postmaster.pid && kill -QUIT "$server"
wait
cd / && rm -rf "$2"
`

// Cluster is a running server. It stops when Stop is called or this process ends.
type Cluster struct {
	URL string // of its maintenance database

	folder   string
	keeper   *exec.Cmd
	lifeline io.Closer
}

// Start makes a server and waits until it answers. Its fsync is on, so that
// benchmarks pay what a real commit costs.
func Start() (*Cluster, error) {
	programs, err := Find()
	if err != nil {
		return nil, err
	}
	parent := os.TempDir()
	if len(parent) > longestTempDir || os.Geteuid() == 0 { // root's own may be closed to the server's user
		parent = "/tmp"
	}
	folder, err := os.MkdirTemp(parent, "wayfare-postgres-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{URL: "postgres://wayfare@/postgres?port=5432&sslmode=disable&host=" + url.QueryEscape(folder), folder: folder}
	if err := c.launch(programs); err != nil {
		return nil, errors.Join(fmt.Errorf("start PostgreSQL: %w", err), os.RemoveAll(folder))
	}
	if err := c.awaitReady(); err != nil {
		log, _ := os.ReadFile(filepath.Join(folder, "log"))
		return nil, errors.Join(fmt.Errorf("start PostgreSQL from %s: %w\n%s", programs, err, log), c.Stop())
	}
	return c, nil
}

func (c *Cluster) launch(programs string) (err error) {
	c.keeper = exec.Command("/bin/sh", "-c", keeper, "wayfare-postgres", programs, c.folder)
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

// Stop ends the server and waits until its folder is gone.
func (c *Cluster) Stop() error { return errors.Join(c.lifeline.Close(), c.keeper.Wait()) }
