package cli_test

import (
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/wayfare/wayfare/internal/testdb"
)

func diagnoses(t *testing.T, status int, pattern string, flags ...string) {
	t.Helper()
	r := run(t, append([]string{"doctor", "--listen", "localhost:0", "--data", t.TempDir()}, flags...)...)
	if r.status != status || !regexp.MustCompile(pattern).MatchString(r.stdout) {
		t.Errorf("%q: want status %d and %s, got %+v", flags, status, pattern, r)
	}
}

func TestTheDoctorNamesEachTroubleAndItsRemedy(t *testing.T) {
	t.Parallel()
	diagnoses(t, 0, `(?s)ports.*UDP buffers.*certificate.*clock.*database.*disk`)

	taken, err := net.ListenPacket("udp", fmt.Sprint("127.0.0.1:", freePort(t)))
	check(t, err)
	defer taken.Close() //nolint:errcheck // It was never used.
	diagnoses(t, 1, `FAILED +ports +cannot listen on UDP.*\n.*--listen`, "--listen", taken.LocalAddr().String())
	refused(t, "cannot listen on UDP", "serve", "--listen", taken.LocalAddr().String(), "--data", t.TempDir())

	notAFolder := filepath.Join(write(t, "file", ""), "data")
	diagnoses(t, 1, `FAILED +disk .*cannot be written.*\n.*--data`, "--data", notAFolder)
	refused(t, "cannot open the journal in "+notAFolder, "serve", "--listen", "localhost:0", "--data", notAFolder)

	nobody := "postgres://ada:secret@/db?host=" + url.QueryEscape(t.TempDir())
	diagnoses(t, 1, `FAILED +database +cannot open.*\n.*--database`, "--database", nobody)
	refused(t, "cannot open the journal in PostgreSQL", "serve", "--listen", "localhost:0", "--database", nobody)

	chain, key := write(t, "chain.pem", ""), write(t, "key.pem", "")
	files := []string{"--cert-file", chain, "--key-file", key}
	issue(t, chain, key, -time.Hour)
	diagnoses(t, 1, `FAILED +certificate +it expired.*\n.*renew`, files...)
	issue(t, chain, key, time.Hour)
	diagnoses(t, 0, `warning +certificate +it expires`, files...)
	diagnoses(t, 1, `FAILED +certificate .*not other.example`, append(files, "--domain", "other.example")...)
}

func TestAJournalLeftBehindIsNoticed(t *testing.T) {
	t.Parallel()
	data, database := t.TempDir(), testdb.URL(t)
	url, stop := serve(t, "--data", data)
	visit(t, url)
	diagnoses(t, 0, `(?s)a Wayfare server is running.*the journal answers`, "--data", data, "--listen", strings.TrimPrefix(url, "http://"))
	stop()
	if _, log := banner(t, "--data", data, "--database", database, "--log-format", "json"); !strings.Contains(log, `"level":"WARN","msg":"the database is empty, but`) {
		t.Errorf("got %s", log)
	}
	diagnoses(t, 0, `warning +database +it is empty.*\n.*wayfare backup`, "--data", data, "--database", database)
	if _, log := banner(t, "--data", t.TempDir(), "--database", database); strings.Contains(log, "is empty") {
		t.Errorf("got %s", log)
	}
}
