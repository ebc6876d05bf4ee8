package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Database is one database on a server.
type Database struct {
	URL string

	server, name string
}

// CreateDatabase makes an empty database with a random name on the server at serverURL.
func CreateDatabase(ctx context.Context, serverURL string) (Database, error) {
	address, err := url.Parse(serverURL)
	if err != nil || !strings.HasPrefix(address.Scheme, "postgres") {
		return Database{}, errors.New(Variable + " must be a postgres:// URL")
	}
	d := Database{server: serverURL, name: "wayfare_test_" + strings.ToLower(rand.Text())}
	address.Path = "/" + d.name
	if query := address.Query(); query.Has("dbname") { // it would override the path
		query.Del("dbname")
		address.RawQuery = query.Encode()
	}
	d.URL = address.String()
	return d, d.administer(ctx, "CREATE DATABASE "+d.name+" TEMPLATE template0")
}

// Drop removes the database, even if something is still connected to it.
func (d Database) Drop(ctx context.Context) error {
	return d.administer(ctx, "DROP DATABASE "+d.name+" WITH (FORCE)")
}

func (d Database) administer(ctx context.Context, sql string) error {
	conn, err := pgx.Connect(ctx, d.server)
	if err == nil {
		_, err = conn.Exec(ctx, sql)
		err = errors.Join(err, conn.Close(ctx))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", sql, err)
	}
	return nil
}
