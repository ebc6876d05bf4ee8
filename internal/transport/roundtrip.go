package transport

import "time"

// RoundTrip returns the smoothed round trip of a server's connection, as QUIC or TCP has it. It
// reports false for a WebSocket on any system but Linux. Behind a proxy, TCP's is to the proxy.
func RoundTrip(conn Conn) (time.Duration, bool) {
	if timed, ok := conn.(interface{ roundTrip() time.Duration }); ok {
		d := timed.roundTrip()
		return d, d > 0
	}
	return 0, false
}

func (c *webTransport) roundTrip() time.Duration { return c.quic.ConnectionStats().SmoothedRTT }
