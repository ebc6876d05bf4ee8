package transport

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// skimBytes holds the dozen inputs that a link gives at once after a short stall.
const skimBytes = 512

// skim hands take whatever arrives, until take leaves some of it or a read fails.
// Read then gives what was left, or fails too.
//
// Read must first try the socket each time, as Go forgets between reads whether it
// was ready. This is one long read, so it waits as soon as the socket is empty.
func (c *directConn) skim(take func(data []byte) (left []byte)) {
	c.reading.Lock()
	defer c.reading.Unlock()
	if len(c.unread) > 0 {
		return
	}
	r := &c.receipt
	_ = c.raw.Read(func(fd uintptr) bool { // Read meets the same error.
		for {
			n, errno := r.receive(fd)
			switch {
			case errno == unix.EAGAIN:
				return false
			case errno != 0 || n == 0:
				return true
			}
			if c.unread = take(r.data[:n]); len(c.unread) > 0 {
				return true
			}
			if r.drained() {
				return false
			}
		}
	})
}

// receipt is a message for recvmsg, with room for the answer to TCP_INQ: how much is still to be read.
type receipt struct {
	header  unix.Msghdr
	vector  unix.Iovec
	control struct {
		unix.Cmsghdr
		queued int32
	}
	data [skimBytes]byte
}

func (r *receipt) prepare(fd uintptr) {
	_ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_INQ, 1) // Without it the socket never seems drained.
	r.vector.Base = &r.data[0]
	r.vector.SetLen(len(r.data))
	r.header = unix.Msghdr{Iov: &r.vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&r.control))}
}

func (r *receipt) receive(fd uintptr) (int, unix.Errno) {
	r.header.SetControllen(int(unsafe.Sizeof(r.control)))
	n, _, errno := unix.RawSyscall(unix.SYS_RECVMSG, fd, uintptr(unsafe.Pointer(&r.header)), 0)
	return int(n), errno
}

// drained is false if a hang-up is still to be read, which a short read alone would hide.
func (r *receipt) drained() bool { return r.header.Controllen > 0 && r.control.queued == 0 }
