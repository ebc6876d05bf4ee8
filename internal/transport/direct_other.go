//go:build !linux

package transport

import "net"

// direct returns conn. Only Linux has a cheaper way to read and write it.
func direct(conn net.Conn) net.Conn { return conn }
