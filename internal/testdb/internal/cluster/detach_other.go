//go:build !unix

package cluster

import (
	"errors"
	"os/exec"
)

func detach(*exec.Cmd, string) error {
	return errors.New("a throwaway server needs Unix: set " + Variable + " to the URL of a server on which tests may create databases")
}
