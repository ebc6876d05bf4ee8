//go:build unix

package cluster

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const ownerVariable = "WAYFARE_TEST_CLUSTER_OWNER"

// TestMain doubles as a process that starts a server and is then killed.
func TestMain(m *testing.M) {
	if os.Getenv(ownerVariable) == "" {
		os.Exit(m.Run())
	}
	c, err := Start()
	if err != nil {
		panic(err)
	}
	fmt.Println(c.folder)
	_, _ = io.Copy(io.Discard, os.Stdin)
	_ = c.Stop()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestAKilledOwnerLeavesNothingBehind(t *testing.T) {
	owner := exec.Command(must(os.Executable()))
	owner.Env, owner.Stderr = append(os.Environ(), ownerVariable+"=1"), os.Stderr
	stdin, stdout := must(owner.StdinPipe()), must(owner.StdoutPipe())
	defer func() { _ = stdin.Close() }()
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	folder := strings.TrimSpace(must(bufio.NewReader(stdout).ReadString('\n')))
	if mode := must(os.Stat(folder)).Mode().Perm(); mode != 0o700 {
		t.Errorf("the socket's folder has mode %o", mode)
	}
	server := must(strconv.Atoi(strings.Fields(string(must(os.ReadFile(filepath.Join(folder, "data", "postmaster.pid")))))[0]))

	if err := owner.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = owner.Wait()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(startPoll) {
		_, err := os.Stat(folder)
		if errors.Is(err, fs.ErrNotExist) && syscall.Kill(server, 0) != nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s or process %d is still there", folder, server)
		}
	}
}

func TestFindPrefersTheNewestWholeInstallation(t *testing.T) {
	root := t.TempDir()
	t.Setenv("PATH", root)
	patterns := []string{filepath.Join(root, "*")}
	if _, err := find(patterns); err == nil || !strings.Contains(err.Error(), "apt-get install postgresql") {
		t.Errorf("with nothing installed: %v", err)
	}
	for _, program := range []string{"15/initdb", "15/postgres", "16/initdb", "16/postgres", "17/initdb"} {
		path := filepath.Join(root, program)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := find(patterns); got != filepath.Join(root, "16") {
		t.Errorf("found %q, error %v", got, err)
	}
}
