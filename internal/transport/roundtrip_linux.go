package transport

import (
	"time"

	"golang.org/x/sys/unix"
)

func (c *webSocket) roundTrip() (d time.Duration) {
	if tcp, ok := c.tcp.(*directConn); ok {
		_ = tcp.raw.Control(func(fd uintptr) { // It fails only once closed.
			if info, err := unix.GetsockoptTCPInfo(int(fd), unix.IPPROTO_TCP, unix.TCP_INFO); err == nil {
				d = time.Duration(info.Rtt) * time.Microsecond
			}
		})
	}
	return d
}
