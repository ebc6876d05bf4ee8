package cli_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"rsc.io/qr"

	"github.com/wayfare/wayfare/internal/testdb"
	"github.com/wayfare/wayfare/server/internal/cli"
)

// stopper ends a server once that has printed something.
type stopper struct {
	text strings.Builder
	stop func()
}

func (s *stopper) Write(p []byte) (int, error) {
	defer s.stop()
	return s.text.Write(p)
}

// banner returns all that a server prints as it starts and stops.
func banner(t *testing.T, flags ...string) (stdout, stderr string) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(t, err)
	out := &stopper{stop: cancel}
	status := cli.Run(ctx, append([]string{"serve", "--listen", "localhost:0", "--data", t.TempDir()}, flags...), cli.Env{Stdout: out, Stderr: log, Bundle: page})
	check(t, log.Close())
	logged, err := os.ReadFile(log.Name())
	if check(t, err); status != 0 {
		t.Fatalf("got status %d, and %s", status, logged)
	}
	return out.text.String(), string(logged)
}

func TestTheLANsQRCodeIsOfItsAddress(t *testing.T) {
	t.Parallel()
	out, _ := banner(t, "--lan", "--listen", ":0")
	link := regexp.MustCompile(`http://\S+`).FindString(out)
	code, err := qr.Encode(link, qr.L)
	check(t, err)
	rows := regexp.MustCompile(`(?m)^█.*$`).FindAllString(out, -1)
	if strings.Contains(link, "localhost") != (len(rows) == 0) {
		t.Fatalf("a machine on a network, and no other, has a code: %s", out)
	}
	for y, row := range rows {
		for x, block := range []rune(row) {
			if upper, lower := strings.ContainsRune("▄ ", block), strings.ContainsRune("▀ ", block); upper != code.Black(x-2, 2*y-2) || lower != code.Black(x-2, 2*y-1) {
				t.Fatalf("square %d of line %d is wrong:\n%s", x, y, out)
			}
		}
	}
}

func TestAHostAtHomeIsToldWhatToForward(t *testing.T) {
	t.Parallel()
	out, _ := banner(t, "--public", "203.0.113.5:9000", "--listen", ":0")
	for _, want := range []string{"open at https://203.0.113.5:9000\n", "forward TCP port 9000 and UDP port 9000 to ", "warns once", "--passphrase "} {
		if !strings.Contains(out, want) {
			t.Errorf("want %q in:\n%s", want, out)
		}
	}
	if out, _ = banner(t, "--public", "2001:db8::5", "--listen", ":0", "--passphrase", "ours"); !strings.Contains(out, "https://[2001:db8::5]:") || strings.Contains(out, "passphrase") {
		t.Errorf("got:\n%s", out)
	}
}

func TestHostingFlagsThatMakeNoSenseAreMisuse(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]string{
		"--lan --domain a.example": "--lan", "--lan --listen localhost:1": "no other device", "--public https://a.example": "--public is",
		"--domain a.example:0": "--domain is", "--cert-file a": "--key-file", "--acme-email a@b.example": "needs --domain",
		"--domain a.example --acme-directory http://a": "https", "--operator-token short": "24 or more", "--keep-receipts 1m": "1h0m0s or more",
	} {
		if r := run(t, append([]string{"doctor"}, strings.Fields(flags)...)...); r.status != 2 || !strings.Contains(strings.Split(r.stderr, "\n")[0], want) {
			t.Errorf("%s: want %q, got %+v", flags, want, r)
		}
	}
}

func TestPostgresVariablesCompleteTheURL(t *testing.T) {
	database := testdb.URL(t)
	succeed(t, nil, "account", "create", "ada", "--database", database)
	config, err := pgconn.ParseConfig(database)
	check(t, err)
	for name, value := range map[string]string{"PGHOST": config.Host, "PGPORT": fmt.Sprint(config.Port), "PGUSER": config.User, "PGPASSWORD": config.Password, "PGDATABASE": config.Database} {
		t.Setenv(name, value)
	}
	if r := succeed(t, nil, "account", "list", "--database", "postgres://"); !strings.Contains(r.stdout, "ada") {
		t.Errorf("got %+v", r)
	}
}

func TestBashCompletesCommandsFlagsAndChoices(t *testing.T) {
	t.Parallel()
	for words, want := range map[string]string{
		"s": "serve sim schema", "account un": "uninvite unban", "serve --pub": "--public --public-origin --public-udp",
		"serve --lan --log-format ''": "text json", "completion z": "zsh", "backup ''": "", "serve --data ''": "",
	} {
		script := succeed(t, nil, "completion", "bash").stdout + `
			wayfare() { local IFS=$'\n'; ` + serveArguments + `="$*" "$0"; }
			COMP_WORDS=(wayfare ` + words + `); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
			$(complete -p | sed 's/.*-F \([^ ]*\).*/\1/') wayfare; echo "${COMPREPLY[*]}"`
		if out, err := exec.CommandContext(t.Context(), "bash", "-c", script, os.Args[0]).Output(); err != nil || string(bytes.TrimSpace(out)) != want {
			t.Errorf("%s: want %q, got %q, %v", words, want, out, err)
		}
	}
}

func TestTheBannerSaysHowToGetThisServersToken(t *testing.T) {
	t.Parallel()
	const token = "a-token-of-twenty-four-letters"
	for want, flags := range map[string][]string{
		"with the same --data prints":     nil,
		"with the same --database prints": {"--database", testdb.URL(t)},
		"that this server was given":      {"--operator-token", token},
	} {
		if _, log := banner(t, flags...); !strings.Contains(log, want) || strings.Contains(log, token) || strings.Contains(log, "postgres://") {
			t.Errorf("want %q, and no secret, in:\n%s", want, log)
		}
	}
}
