package transport

import (
	"bytes"
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"unsafe"
)

// directConn reads and writes without telling the scheduler of each system call,
// which is safe as the socket never blocks. Telling it wakes the runtime's monitor
// thread, which then polls every 20 µs for as long as a tick's snapshots are going out.
type directConn struct {
	*net.TCPConn
	raw              syscall.RawConn
	reading, writing directCall
	tryOnce          func(fd uintptr)
	receipt          receipt
	unread           []byte // What skim left.
}

// direct returns conn, with cheaper reads and writes if it is TCP.
func direct(conn net.Conn) net.Conn {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return conn
	}
	c := &directConn{TCPConn: tcp, raw: raw}
	c.reading.trap, c.reading.attempt = syscall.SYS_READ, c.reading.try
	c.writing.trap, c.writing.attempt = syscall.SYS_WRITE, c.writing.try
	c.tryOnce = func(fd uintptr) { c.writing.try(fd) }
	_ = raw.Control(c.receipt.prepare) // It fails only once closed, which the first read reports.
	return c
}

func (c *directConn) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	if len(c.unread) > 0 {
		n := copy(p, c.unread)
		c.unread = c.unread[n:]
		return n, nil
	}
	err := c.raw.Read(c.reading.on(p))
	n, err := c.reading.result("read", err)
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return n, err
}

func (c *directConn) Write(p []byte) (int, error) {
	c.writing.Lock()
	return c.finishWrite(p)
}

// tryWrite never waits. It takes all of p, or reports false and takes none.
func (c *directConn) tryWrite(p []byte) bool {
	if !c.writing.TryLock() {
		return false
	}
	c.writing.buffer = p
	n, err := c.writing.result("write", c.raw.Control(c.tryOnce))
	if err == nil && n < len(p) {
		// The lock goes with the rest, so that nothing comes between.
		go c.finishWrite(bytes.Clone(p[n:])) //nolint:errcheck // The next write fails too.
		return true
	}
	c.writing.Unlock()
	return err == nil
}

// finishWrite writes p, and then unlocks c.writing.
func (c *directConn) finishWrite(p []byte) (written int, err error) {
	defer c.writing.Unlock()
	for written < len(p) && err == nil {
		var n int
		n, err = c.writing.result("write", c.raw.Write(c.writing.on(p[written:])))
		written += n
	}
	return written, err
}

// directCall holds a system call's arguments and results, which a closure would allocate.
type directCall struct {
	sync.Mutex
	trap    uintptr
	attempt func(fd uintptr) bool // try, bound once.
	buffer  []byte
	n       uintptr
	errno   syscall.Errno
}

func (d *directCall) on(buffer []byte) func(uintptr) bool {
	d.buffer = buffer
	return d.attempt
}

// try reports false if the socket is not ready.
func (d *directCall) try(fd uintptr) bool {
	for d.errno = syscall.EINTR; d.errno == syscall.EINTR; {
		d.n, _, d.errno = syscall.RawSyscall(d.trap, fd, uintptr(unsafe.Pointer(&d.buffer[0])), uintptr(len(d.buffer)))
	}
	return d.errno != syscall.EAGAIN
}

func (d *directCall) result(op string, waitErr error) (int, error) {
	switch d.buffer = nil; {
	case waitErr != nil:
		return 0, waitErr
	case d.errno != 0:
		return 0, &net.OpError{Op: op, Net: "tcp", Err: os.NewSyscallError(op, d.errno)}
	default:
		return int(d.n), nil
	}
}
