//go:build tutorial && unix

package starter_test

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// block matches fenced code, and the name of its file if one stands before it.
var block = regexp.MustCompile("(?s)(?:`([\\w./]+)`:\n\n)?```(\\w+)\n(.*?)```")

// reader follows the tutorial as a person would.
type reader struct {
	t       *testing.T
	dir     string
	address string // Of the server that is running.
	stop    func()
	printed strings.Builder
}

// It compiles two servers and two pages, so it has a build tag. WAYFARE_BINARY is what `make build` wrote.
func TestTutorialAsWritten(t *testing.T) {
	page, err := os.ReadFile("../../../docs/tutorial.md")
	binary := os.Getenv("WAYFARE_BINARY")
	if err != nil || binary == "" {
		t.Fatalf("run `make build`, and set WAYFARE_BINARY to the path of bin/wayfare (%v)", err)
	}
	t.Setenv("PATH", filepath.Dir(binary)+":"+os.Getenv("PATH"))
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -vet=off") // It would analyse all of Wayfare again.
	t.Setenv("WAYFARE_LISTEN", "127.0.0.1:0")
	r := &reader{t: t, dir: t.TempDir(), stop: func() {}}
	t.Cleanup(func() { r.stop() })
	for _, match := range block.FindAllStringSubmatch(string(page), -1) {
		switch file, language, code := filepath.Join(r.dir, match[1]), match[2], match[3]; language {
		case "console": // Building the binary.
		case "sh":
			for line := range strings.Lines(code) {
				r.enter(strings.TrimSpace(line))
			}
		case "diff":
			r.edit(file, code)
		default:
			r.must(os.WriteFile(file, []byte(code), 0o600))
		}
	}
	for _, want := range []string{"a valid world", "ok  \texample.com/pitch", "Goals so far: 0", "The pitch", "Moonball"} {
		if !strings.Contains(r.printed.String(), want) {
			t.Errorf("nothing printed %q:\n%s", want, &r.printed)
		}
	}
}

func (r *reader) must(err error) {
	if err != nil {
		r.t.Helper()
		r.t.Fatal(err)
	}
}

func (r *reader) edit(file, diff string) {
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	text, err := os.ReadFile(file)
	r.must(err)
	if count := strings.Count(string(text), before.String()); count != 1 {
		r.t.Fatalf("%s has this %d times:\n%s", file, count, &before)
	}
	r.must(os.WriteFile(file, []byte(strings.Replace(string(text), before.String(), after.String(), 1)), 0o600))
}

func (r *reader) enter(line string) {
	r.t.Log("$", line)
	if dir, ok := strings.CutPrefix(line, "cd "); ok {
		r.dir = filepath.Join(r.dir, dir)
		return
	}
	command := exec.Command("sh", "-c", strings.ReplaceAll(line, "http://localhost:7420", r.address))
	command.Dir, command.Stderr = r.dir, r.t.Output()
	if strings.Contains(line, " serve") {
		r.serve(command)
		return
	}
	command.Stdout = io.MultiWriter(&r.printed, r.t.Output())
	r.must(command.Run())
}

// serve stops the last server, starts another, and reads its page and its lobby.
func (r *reader) serve(command *exec.Cmd) {
	r.stop()
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := command.StdoutPipe()
	r.must(err)
	r.must(command.Start())
	r.stop = func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGINT) // As Ctrl-C does, to `go run` and its child.
		_, _ = io.Copy(io.Discard, output)
		_ = command.Wait()
		r.stop = func() {}
	}
	lines := bufio.NewScanner(output)
	for r.address = ""; r.address == "" && lines.Scan(); {
		r.address = regexp.MustCompile(`http://[\d.:]+`).FindString(lines.Text())
	}
	for _, path := range []string{"/", "/lobby"} {
		response, err := http.Get(r.address + path)
		r.must(err)
		_, err = io.Copy(&r.printed, response.Body)
		r.must(err)
		r.must(response.Body.Close())
		if response.StatusCode != http.StatusOK {
			r.t.Fatalf("GET %s: %s", path, response.Status)
		}
	}
}
