//go:build unix

package bench

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/wayfare/wayfare/server"
)

// The test binary is also the measured servers, when this variable names one.
const (
	roleVariable          = "BENCH_CROWD_SERVER"
	roleWayfare, roleBare = "wayfare", "bare"
)

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case roleWayfare:
		go tellCPUTime()
		server.Main(server.Options{Bundle: fstest.MapFS{"index.html": {}}})
	case roleBare:
		go tellCPUTime()
		if err := serveBare(os.Args[1]); err != nil {
			log.Fatal(err)
		}
	default:
		m.Run()
	}
}

// tellCPUTime answers each line of input with the process's CPU time, and stops the process when the input ends.
func tellCPUTime() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			log.Fatal(err)
		}
		fmt.Println(time.Duration(usage.Utime.Nano() + usage.Stime.Nano()))
	}
	if err := syscall.Kill(os.Getpid(), syscall.SIGTERM); err != nil {
		log.Fatal(err)
	}
}

type serverProcess struct {
	url string
	in  io.WriteCloser
	out *bufio.Scanner
}

// startServer runs a server until the benchmark ends. The last word of its first line is its address.
func startServer(b *testing.B, role string, args ...string) *serverProcess {
	var notices bytes.Buffer
	command := exec.Command(os.Args[0], args...)
	command.Env, command.Stderr = append(os.Environ(), roleVariable+"="+role), &notices
	in, err := command.StdinPipe()
	if err != nil {
		b.Fatal(err)
	}
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		_ = in.Close() // Wait reports what matters.
		if err := command.Wait(); err != nil || b.Failed() {
			b.Errorf("the server ended with %v, having said:\n%s", command.ProcessState, &notices)
		}
	})
	s := &serverProcess{in: in, out: bufio.NewScanner(out)}
	line := s.line(b)
	s.url = line[strings.LastIndex(line, " ")+1:]
	return s
}

func (s *serverProcess) line(b *testing.B) string {
	if !s.out.Scan() {
		b.Fatal("the server stopped early")
	}
	return s.out.Text()
}

// cpuTime is user and system time, of all threads.
func (s *serverProcess) cpuTime(b *testing.B) time.Duration {
	fmt.Fprintln(s.in)
	spent, err := time.ParseDuration(s.line(b))
	if err != nil {
		b.Fatal(err)
	}
	return spent
}
