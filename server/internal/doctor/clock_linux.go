package doctor

import "golang.org/x/sys/unix"

// isAdrift reports whether the kernel says that nothing sets its clock.
func isAdrift() bool {
	state, err := unix.Adjtimex(&unix.Timex{})
	return err == nil && state == unix.TIME_ERROR
}
