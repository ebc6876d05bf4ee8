package database

import (
	"errors"
	"net"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// errBadURL quotes nothing: in a malformed URL, any part may be the password.
var errBadURL = errors.New("the database URL, or a PG* variable, is not valid: expected " +
	"postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE, with any @ / ? # or % inside a part percent-encoded")

func parseURL(url string) (*pgxpool.Config, error) {
	if _, rest, isURL := strings.Cut(url, "://"); isURL {
		// A stray delimiter would make part of the password a host or database, which errors name.
		if at := strings.LastIndex(rest, "@"); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
			return nil, errBadURL
		}
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errBadURL
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = max(config.MaxConns, defaultConns)
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
		config.ConnConfig.DialFunc = (&net.Dialer{Timeout: connectTimeout}).DialContext // A request to cancel heeds only this.
	}
	if config.ConnConfig.RuntimeParams["application_name"] == "" {
		config.ConnConfig.RuntimeParams["application_name"] = "wayfare"
	}
	return config, nil
}

// redactedError is an error's text on one line, without the password.
type redactedError struct {
	text  string
	cause error
}

func (e redactedError) Error() string { return e.text }

// Is matches the cause without handing it out.
func (e redactedError) Is(target error) bool { return errors.Is(e.cause, target) }

func redact(err error, password string) error {
	text := err.Error()
	if password != "" {
		text = strings.ReplaceAll(text, password, "***")
	}
	// pgx gives a line to each address and TLS mode that it tried, often the same line.
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	// Once the server has given a reason of its own, that it first declined TLS is not the cause.
	if _, answered := errors.AsType[*pgconn.PgError](err); answered {
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasSuffix(line, "server refused TLS connection") })
	}
	return redactedError{strings.Join(slices.Compact(lines), " "), err}
}
