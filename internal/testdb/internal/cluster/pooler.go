package cluster

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgconn"
)

// poolerKeeper is to PgBouncer what keeper is to PostgreSQL. $1 is the program, and $2 the folder.
const poolerKeeper = `
cd "$2" || exit
"$1" pgbouncer.ini >log 2>&1 &
read -r _
kill -KILL $!
wait
cd / && rm -rf "$2"
`

const poolerSettings = `[databases]
pooled = host=%s port=%d dbname=%s user=%s
[pgbouncer]
unix_socket_dir = %s
listen_addr = %s
listen_port = 6432
auth_type = any
pool_mode = transaction
default_pool_size = %d
server_login_retry = 2
`

// StartPooler puts PgBouncer, in transaction mode with a pool of size connections, in
// front of a database. Like [StartOn], it listens on port 6432 of a private address.
func StartPooler(database, address string, size int) (*Cluster, error) {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		if program, err = exec.LookPath("/usr/sbin/pgbouncer"); err != nil {
			return nil, errors.New("the tests need PgBouncer: run `sudo apt-get install pgbouncer` or `sudo dnf install pgbouncer`")
		}
	}
	target, err := pgconn.ParseConfig(database)
	if err != nil {
		return nil, err
	}
	folder, err := makeFolder("wayfare-pgbouncer-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{URL: "postgres://wayfare@/pooled?port=6432&sslmode=disable&host=" + url.QueryEscape(folder), folder: folder}
	settings := fmt.Appendf(nil, poolerSettings, target.Host, target.Port, target.Database, target.User, folder, address, size)
	if err := os.WriteFile(filepath.Join(folder, "pgbouncer.ini"), settings, 0o644); err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	if err := c.start(poolerKeeper, program, folder); err != nil {
		return nil, fmt.Errorf("start PgBouncer: %w", err)
	}
	return c, nil
}
