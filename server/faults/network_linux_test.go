package faults

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

// The tests' own namespace is a router. It has the players and the database, and each
// machine hangs off it by a link of its own, so that a rule there can drop what it likes.
func becomeRouter() error {
	return errors.Join(
		// Rules must come before the local table to apply to the router's own addresses.
		ip(nil, "link set lo up", "rule add pref 100 lookup local", "rule del pref 0"),
		os.WriteFile("/proc/sys/net/ipv4/ip_forward", []byte("1"), 0),
	)
}

// ip runs iproute2's commands, on a machine or else on the router.
func ip(on *machine, commands ...string) error {
	cmd := exec.Command("ip", "-batch", "-")
	if on != nil {
		cmd = on.command(cmd.Args...)
	}
	cmd.Stdin = strings.NewReader(strings.Join(commands, "\n") + "\n")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("ip %q: %w: %s", commands, err, out)
	}
	return nil
}

var networks atomic.Int32

// network is one test's share of the router.
type network struct {
	t                  testing.TB
	number             int32
	visitors, database string // Addresses of the router.
	machines           int
}

func newNetwork(t testing.TB) *network {
	t.Helper()
	number := networks.Add(1)
	n := &network{t: t, number: number, visitors: fmt.Sprintf("10.%d.0.1", number), database: fmt.Sprintf("10.%d.0.2", number)}
	check(t, ip(nil, "address add "+n.visitors+" dev lo", "address add "+n.database+" dev lo"))
	return n
}

// machine is a network namespace, which outlasts the processes that run on it.
type machine struct {
	address string
	holder  string // The id of a process that keeps it.
}

func (n *network) newMachine(address string) *machine {
	n.t.Helper()
	holder := exec.CommandContext(n.t.Context(), "sleep", "infinity")
	holder.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	check(n.t, holder.Start())
	n.t.Cleanup(func() { _ = holder.Wait() }) // It is killed.
	return &machine{address: address, holder: strconv.Itoa(holder.Process.Pid)}
}

func (n *network) addMachine() *machine {
	n.t.Helper()
	n.machines++
	m := n.newMachine(fmt.Sprintf("10.%d.1.%d", n.number, n.machines))
	link := fmt.Sprintf("to%d-%d", n.number, n.machines)
	check(n.t, ip(nil, "link add "+link+" type veth peer name eth0 netns "+m.holder, "link set "+link+" up",
		"route add "+m.address+" dev "+link+" src "+n.visitors))
	check(n.t, ip(m, "link set lo up", "link set eth0 up", "address add "+m.address+" dev eth0",
		"route add default via "+n.visitors+" dev eth0 onlink"))
	return m
}

func (m *machine) command(args ...string) *exec.Cmd {
	cmd := exec.Command("nsenter", append([]string{"--target", m.holder, "--net"}, args...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// cut silently drops what passes between a machine and some addresses, until heal is called.
func (n *network) cut(m *machine, addresses ...string) (heal func()) {
	n.t.Helper()
	rules := func(verb string) (commands []string) {
		for _, address := range addresses {
			commands = append(commands, fmt.Sprintf("rule %s pref 10 from %s to %s blackhole", verb, m.address, address))
			// The router would tell its own senders at once, which a real partition does not.
			if address != n.visitors && address != n.database {
				commands = append(commands, fmt.Sprintf("rule %s pref 10 from %s to %s blackhole", verb, address, m.address))
			}
		}
		return commands
	}
	check(n.t, ip(nil, rules("add")...))
	return func() { check(n.t, ip(nil, rules("del")...)) }
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
