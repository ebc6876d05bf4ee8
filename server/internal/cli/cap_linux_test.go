//go:build !race

// The race detector maps more memory than any cap allows.

package cli_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// capped is the command in a process of its own, which dies if it maps over 512 MiB or takes 10 s of CPU.
func capped(t *testing.T, dir string, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -d 524288 && ulimit -t 10 && exec "$0"`, self)
	// Each thread's stack counts towards the cap.
	command.Dir, command.Env = dir, append(os.Environ(), "GOMAXPROCS=2", serveArguments+"="+strings.Join(args, "\n"))
	return command
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestFilesPastALimitAreRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	const asset = `{"asset": {"version": "2.0"}, `
	world := func(fields string) string { return `{"format": 1, "id": "a", ` + fields + `}` }
	object := func(fields string) string {
		return world(`"objects": [{"id": "a", "position": [0, 0, 0], ` + fields + `}]`)
	}
	for _, c := range []struct{ command, world, other, want string }{
		{"check huge", "", "", "up to 128 MiB"},
		{"check /dev/zero", "", "", "up to 128 MiB"},
		{"sim huge", "", "", "up to 128 MiB"},
		{"serve --config huge", "", "", "up to 128 MiB"},
		{"edit huge --drafts drafts", "", "", "up to 128 MiB"},
		{"serve --listen localhost:0 --cert-file huge --key-file huge", "", "", "up to 4 MiB"},
		{"replay huge", "", "", "not a recording"},
		{"restore huge", "", "", "not a Wayfare backup"},
		{"check world", strings.Repeat("[", 8<<20), "", "up to 32 levels"},
		{"check world", "[" + strings.Repeat("0,", 8<<20), "", "up to 5000000"},
		{"check world", world(`"objects": [` + strings.Repeat("{},", 100_001) + `]`), "", "0 to 100000 values"},
		{"check world", world(`"generators": {` + numbered(`"g%d": "other",`, 50_000) + `}`), "", "up to 256 names"},
		{"check world", world(numbered(`"f%d": 0,`, 50_000)), "", "after 1000 others"},
		{"check world", world(`"terrain": {"size": [100000, 100000], "cell": 1}`), "", "4096"},
		{"check world", world(`"script": "huge"`), "", "up to 1 MiB"},
		{"check world", world(`"script": "other"`), "return " + strings.Repeat("{", 50_000) + strings.Repeat("}", 50_000), "more than 500 deep"},
		{"check world", world(`"script": "other"`), "return {" + numbered("%d,", 140_000) + "}", "at most 10000 different"},
		{"check world", world(`"generators": {"g": "other"}`), "while true do end", "budget of 1000000"},
		{"check world", object(`"box": [1, 1, 1], "texture": "huge"`), "", "up to 16 MiB"},
		{"check world", object(`"model": "huge"`), "", "up to 64 MiB"},
		{"check world", object(`"model": "other"`), asset + `"buffers": [{"uri": "huge", "byteLength": 4}]}`, "up to 64 MiB"},
		{"check world", object(`"model": "other"`), asset + `"nodes": [` + strings.Repeat("{},", 2<<20) + "{}]}", "up to 2097152"},
		{"check world", object(`"model": "other"`), asset + `"extras": ` + strings.Repeat("[", 1<<20), "up to 256 levels"},
	} {
		t.Run(c.command+"/"+c.want, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for name, text := range map[string]string{"world": c.world, "other": c.other, "huge": ""} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if err := os.Truncate(filepath.Join(dir, "huge"), 16<<30); err != nil { // It is sparse, and takes no disk.
				t.Fatal(err)
			}
			command := capped(t, dir, strings.Fields(c.command)...)
			if said, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != 1 || !strings.Contains(string(said), c.want) {
				t.Errorf("%v: %.600s", command.ProcessState, said)
			}
		})
	}
}

// statusOfEndless sends the start of a request, and then more of it for as long as the server listens.
func statusOfEndless(t *testing.T, host, start string) int {
	t.Helper()
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", host)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close() //nolint:errcheck // It ends the sending.
	go func() {
		more := strings.Repeat(" ", 4096)
		for _, err := io.WriteString(conn, start); err == nil; {
			_, err = io.WriteString(conn, more)
		}
	}()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // The connection is closed.
	if err != nil {
		t.Fatalf("%q: %v", start, err)
	}
	return response.StatusCode
}

func TestEndlessRequestsAreRefusedUnderAMemoryCap(t *testing.T) {
	t.Parallel()
	const token = "an-operators-token-for-a-test"
	server := capped(t, t.TempDir(), "edit", "--operator-token", token, "--template", "blank", "--drafts", "drafts", "--listen", "localhost:0")
	server.Stderr = t.Output()
	out, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		t.Fatal("the server did not start", err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	lines := bufio.NewScanner(out)
	for lines.Scan() && !strings.Contains(lines.Text(), "#edit=") {
		t.Log(lines.Text())
	}
	_, link, _ := strings.Cut(lines.Text(), "http://")
	host, _, _ := strings.Cut(link, "/#edit=")
	headers := " HTTP/1.1\r\nHost: " + host + "\r\nContent-Type: application/json\r\nAuthorization: Bearer " + token + "\r\n"
	for path, want := range map[string]int{
		"/lobby/enter": 400, "/lobby/continue": 400, "/account/sign-in": 400, "/agent": 413, "/admin/api/kick": 400,
		"/edit/api/edit": 413, "/edit/api/models": 413, "/edit/api/publish": 413,
	} {
		if got := statusOfEndless(t, host, "POST "+path+headers+"Content-Length: 99999999999\r\n\r\n"); got != want {
			t.Errorf("%s: got %d, want %d", path, got, want)
		}
	}
	if got := statusOfEndless(t, host, "GET /"+headers+"Cookie: a"); got != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("an endless header gets %d", got)
	}
	if got := statusOfEndless(t, host, "GET /healthz"+headers+"\r\n"); got != http.StatusOK {
		t.Errorf("afterwards /healthz answers %d", got)
	}
}
