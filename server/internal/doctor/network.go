package doctor

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
)

const dialPatience = 3 * time.Second

// Ports checks that the address can be bound, or that a Wayfare server has it and answers.
func Ports(ctx context.Context, address string) Finding {
	const subject = "ports"
	listener, err := transport.Listen(address)
	if err == nil {
		listener.Close()
		return pass(subject, "TCP and UDP are free at "+address+"; any firewall or router must pass both")
	}
	if errors.Is(err, fs.ErrPermission) {
		return fail(subject, err.Error(), "for a port below 1024, run `sudo setcap cap_net_bind_service=+ep` on the binary, or choose another with --listen")
	}
	host, port, _ := net.SplitHostPort(address)
	if net.ParseIP(host).IsUnspecified() {
		host = ""
	}
	page := "http://" + net.JoinHostPort(cmp.Or(host, "localhost"), port)
	if !errors.Is(err, errAddressInUse) || !isWayfare(ctx, page) {
		return fail(subject, err.Error(), "stop what is using it, or choose another address with --listen")
	}
	return Warn(subject, "a Wayfare server is running at "+address, "leave it, or stop it before you start another there")
}

func isWayfare(ctx context.Context, page string) bool {
	ctx, cancel := context.WithTimeout(ctx, dialPatience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, page+"/connect", nil)
	if err != nil {
		return false
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	var offer struct{ CertificateHashes []string }
	return json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&offer) == nil && len(offer.CertificateHashes) > 0
}

// Buffers checks that the system grants a UDP socket what QUIC asks for.
func Buffers() Finding {
	const subject = "UDP buffers"
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return fail(subject, err.Error(), "allow this process to use UDP")
	}
	defer socket.Close() //nolint:errcheck // It was never used.
	bytes, remedy := transport.SmallBuffers(socket)
	if remedy != "" {
		return Warn(subject, fmt.Sprintf("they are capped at %d KiB, so a crowd may lose packets", bytes>>10), "on the host, not in a container, run: "+remedy)
	}
	return pass(subject, fmt.Sprintf("they can have %d MiB", bytes>>20))
}
