package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pkg/profile"
)

type profileFlags struct {
	Profile    string `enum:"none,cpu,mem,allocs,block,mutex,trace" default:"none" help:"Write a profile of the whole command: ${enum}."`
	ProfileDir string `default:"." placeholder:"DIR" help:"The folder for the profile."`
}

var profiles = map[string]struct {
	mode func(*profile.Profile)
	file string
}{
	"cpu":    {profile.CPUProfile, "cpu.pprof"},
	"mem":    {profile.MemProfileHeap, "mem.pprof"},
	"allocs": {profile.MemProfileAllocs, "mem.pprof"},
	"block":  {profile.BlockProfile, "block.pprof"},
	"mutex":  {profile.MutexProfile, "mutex.pprof"},
	"trace":  {profile.TraceProfile, "trace.out"},
}

func (f *profileFlags) profiled(env Env, run func() error) error {
	kind, wanted := profiles[f.Profile]
	if !wanted {
		return run()
	}
	// The library would exit the process over a file that it cannot write.
	path := filepath.Join(f.ProfileDir, kind.file)
	if err := errors.Join(os.MkdirAll(f.ProfileDir, 0o755), os.WriteFile(path, nil, 0o644)); err != nil {
		return fmt.Errorf("--profile-dir: %w", err)
	}
	defer fmt.Fprintln(env.Stderr, "Wrote the profile", path)
	defer profile.Start(kind.mode, profile.ProfilePath(f.ProfileDir), profile.NoShutdownHook, profile.Quiet).Stop()
	return run()
}
