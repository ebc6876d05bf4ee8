package transport

import (
	"fmt"
	"log/slog"
	"net"
	"os"
	"runtime"
	"sync"
	"syscall"
)

// wantedBufferBytes is what quic-go asks for, each way, on every UDP socket.
const wantedBufferBytes = 7 << 20

// hushBufferWarning uses quic-go's only switch for a warning that names no remedy,
// and goes past the server's log. A client needs no large buffer at all.
var hushBufferWarning = sync.OnceFunc(func() {
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") // At worst there are two warnings.
})

// adviseOnBuffers warns once, if the system gave any of the sockets less than quic-go asked for.
func adviseOnBuffers(sockets []net.PacketConn, log *slog.Logger) {
	if bytes, remedy := smallBuffers(sockets); remedy != "" {
		log.Warn("UDP buffers are small, so a crowd may lose packets; raise them on the host, not in a container", "KiB", bytes>>10, "run", remedy)
	}
}

// SmallBuffers returns the size of a socket's buffers and the command that would raise them, or no command if they are large enough.
func SmallBuffers(socket *net.UDPConn) (bytes int, remedy string) {
	_, _ = socket.SetReadBuffer(wantedBufferBytes), socket.SetWriteBuffer(wantedBufferBytes) // What was granted is read back.
	return smallBuffers([]net.PacketConn{socket})
}

func smallBuffers(sockets []net.PacketConn) (least int, remedy string) {
	least = wantedBufferBytes
	for _, socket := range sockets {
		least = min(least, bufferBytes(socket, syscall.SO_RCVBUF), bufferBytes(socket, syscall.SO_SNDBUF))
	}
	if least == wantedBufferBytes {
		return least, ""
	}
	remedy = fmt.Sprintf("sysctl -w kern.ipc.maxsockbuf=%d", 2*wantedBufferBytes)
	switch runtime.GOOS {
	case "linux":
		least /= 2 // It reports twice what it granted.
		remedy = fmt.Sprintf("sysctl -w net.core.rmem_max=%[1]d net.core.wmem_max=%[1]d", wantedBufferBytes)
	case "windows":
		return least, "" // It has no cap to raise.
	}
	return least, remedy
}

// bufferBytes takes a buffer that cannot be measured to be large enough.
func bufferBytes(socket net.PacketConn, option int) int {
	bytes := wantedBufferBytes
	if conn, ok := socket.(syscall.Conn); ok {
		if raw, err := conn.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) {
				if size, err := socketOption(syscall.GetsockoptInt, fd, option); err == nil {
					bytes = size
				}
			})
		}
	}
	return bytes
}

// socketOption hides that a socket is an int on Unix, and a handle on Windows.
func socketOption[S ~int | ~uintptr](get func(S, int, int) (int, error), fd uintptr, option int) (int, error) {
	return get(S(fd), syscall.SOL_SOCKET, option)
}
