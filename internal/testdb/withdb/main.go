// Command withdb runs a command beside a throwaway PostgreSQL, with the URL of
// an empty database in WAYFARE_TEST_DATABASE. If that is already set, the
// database is made on that server instead.
//
//	withdb COMMAND [ARGUMENT...]
//	withdb --check
//
// It exits as the command did. With --check it only says whether PostgreSQL is found.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/wayfare/wayfare/internal/testdb/internal/cluster"
)

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 0:
		fmt.Fprintln(os.Stderr, "usage: withdb COMMAND [ARGUMENT...] | withdb --check")
		os.Exit(2)
	case args[0] == "--check":
		err = check()
	default:
		err = run(args)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 {
		os.Exit(exit.ExitCode())
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "withdb:", err)
		os.Exit(1)
	}
}

func check() error {
	if os.Getenv(cluster.Variable) != "" {
		fmt.Println("PostgreSQL is named by", cluster.Variable)
		return nil
	}
	folder, err := cluster.Find()
	if err == nil {
		fmt.Println("PostgreSQL is in", folder)
	}
	return err
}

func run(args []string) (err error) {
	server := os.Getenv(cluster.Variable)
	if server == "" {
		started, startErr := cluster.Start()
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, started.Stop()) }()
		server = started.URL
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	database, err := cluster.CreateDatabase(ctx, server)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.Env = append(os.Environ(), cluster.Variable+"="+database.URL)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	return errors.Join(command.Run(), database.Drop(context.WithoutCancel(ctx)))
}
