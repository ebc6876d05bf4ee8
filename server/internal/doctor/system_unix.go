//go:build !windows

package doctor

import "golang.org/x/sys/unix"

const errAddressInUse = unix.EADDRINUSE

func freeBytes(dir string) (uint64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(dir, &disk)
	return uint64(disk.Bavail) * uint64(disk.Bsize), err //nolint:unconvert // The types differ by system.
}
