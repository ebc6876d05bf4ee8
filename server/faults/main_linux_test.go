package faults

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"
	"testing/fstest"

	"golang.org/x/sys/unix"

	"github.com/wayfare/wayfare/server/internal/cli"
)

// roleVariable tells a copy of the test binary what to be.
const roleVariable = "WAYFARE_TEST_ROLE"

// TestMain runs the tests in a network namespace of their own, so that they neither
// change the machine's network nor leave anything behind in it.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "wayfare":
		ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
		page := fstest.MapFS{"index.html": {Data: []byte("<title>Wayfare</title>")}}
		os.Exit(cli.Run(ctx, os.Args[1:], cli.Env{Stdout: os.Stdout, Stderr: os.Stderr, Bundle: page}))
	case "router":
		if err := becomeRouter(); err != nil {
			fmt.Fprintln(os.Stderr, "These tests need iproute2 and util-linux:", err)
			os.Exit(1)
		}
		// The regions mostly wait, so all run at once however few cores there are, unless -parallel says otherwise.
		_ = flag.Set("test.parallel", "4") // The flag exists, and takes a number.
		m.Run()
	default:
		os.Exit(runIsolated())
	}
}

func runIsolated() (status int) {
	router := exec.Command(os.Args[0], os.Args[1:]...)
	router.Env = append(os.Environ(), roleVariable+"=router", "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin")
	router.Stdout, router.Stderr = os.Stdout, os.Stderr
	attributes := &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if uid, gid := os.Geteuid(), os.Getegid(); uid != 0 {
		// The user stays who they are, since PostgreSQL refuses to run as root.
		attributes.Cloneflags |= syscall.CLONE_NEWUSER
		attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}}
		attributes.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN, unix.CAP_SYS_ADMIN}
	}
	router.SysProcAttr = attributes
	err := router.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "These tests need root, or unprivileged user namespaces:", err)
		return 1
	}
	return 0
}
