package mesh

// The first stream carries one greeting each way, the dialler's first, behind its size:
//
//	version  varint   the rest may differ in another version
//	from, to varint
//	region   varint, and that many bytes
//	proof    32 bytes
//
// The proof is an HMAC, keyed with the secret, of the other fields and of keying material
// exported from the TLS session, as in RFC 9266. So it is worthless on any other connection,
// and to anyone in the middle. Certificates with a key derived from the secret would
// do as much, but would give every passer-by something to guess the secret against.

import (
	"bufio"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"time"
	"unicode/utf8"

	"github.com/quic-go/quic-go"

	"github.com/wayfare/wayfare/internal/wire"
)

const (
	// Version rises when a node of the build before could not read this one's messages, levels or saves.
	Version = 1
	// MinSecretLength is the fewest characters in a secret.
	MinSecretLength  = 32
	maxGreetingBytes = 2 << 10

	// Each end's proof is of material of its own, so that neither can be sent back.
	diallerLabel, listenerLabel = "EXPORTER-wayfare-mesh-dialler", "EXPORTER-wayfare-mesh-listener"
)

// errReplaced is the usual end of a node that was killed, and started again under a new number.
var errReplaced = errors.New("another node has its address now")

// CheckSecret returns why a secret cannot be used, or nil.
func CheckSecret(secret string) error {
	if n := utf8.RuneCountInString(secret); n < MinSecretLength {
		return fmt.Errorf("the nodes' secret has %d characters; allowed: %d or more", n, MinSecretLength)
	}
	return nil
}

type greeting struct {
	version  uint64
	from, to Node
	region   string
	proof    []byte
}

func (g *greeting) appendFields(b []byte) []byte {
	return wire.AppendBytes(wire.AppendUint(wire.AppendUint(wire.AppendUint(b, g.version), uint64(g.from)), uint64(g.to)), g.region)
}

func readGreeting(from *bufio.Reader) (g greeting, err error) {
	data, err := readSized(from, maxGreetingBytes)
	if err != nil {
		return g, fmt.Errorf("no greeting came: %w", err)
	}
	r := wire.NewReader(data)
	if g.version = r.Uint(); r.Err() == nil && g.version != Version {
		return g, fmt.Errorf("the mesh protocols differ: %d and %d", g.version, Version)
	}
	g.from, g.to, g.region, g.proof = Node(r.UintUpTo(math.MaxUint32)), Node(r.UintUpTo(math.MaxUint32)), r.Text(), r.Take(sha256.Size)
	if err := r.Finish(); err != nil {
		return g, fmt.Errorf("the greeting is malformed: %w", err)
	}
	return g, nil
}

// greet is the dialler's half.
func (m *Mesh) greet(ctx context.Context, conn *quic.Conn, to Node) error {
	stream, err := conn.OpenStream()
	if err != nil {
		return err
	}
	if err := m.introduce(conn, stream, diallerLabel, to); err != nil {
		return err
	}
	_, err = m.recognise(ctx, conn, stream, listenerLabel)
	return err
}

// beGreeted is the other half. It says nothing until the dialler has proved itself.
func (m *Mesh) beGreeted(ctx context.Context, conn *quic.Conn) (Node, error) {
	stream, err := conn.AcceptStream(ctx)
	if err != nil {
		return 0, fmt.Errorf("no greeting came: %w", err)
	}
	peer, err := m.recognise(ctx, conn, stream, diallerLabel)
	if err != nil {
		return 0, err
	}
	return peer, m.introduce(conn, stream, listenerLabel, peer)
}

func (m *Mesh) introduce(conn *quic.Conn, stream *quic.Stream, label string, to Node) error {
	g := greeting{version: Version, from: m.config.Self, to: to, region: m.config.Region}
	proof, err := m.prove(conn, label, &g)
	if err == nil {
		_, err = stream.Write(wire.AppendBytes(nil, append(g.appendFields(nil), proof...)))
	}
	return err
}

func (m *Mesh) recognise(ctx context.Context, conn *quic.Conn, stream *quic.Stream, label string) (Node, error) {
	defer context.AfterFunc(ctx, func() { _ = stream.SetReadDeadline(time.Now()) })() // It fails only if the read has.
	g, err := readGreeting(bufio.NewReader(stream))
	if err != nil {
		return 0, err
	}
	switch proof, err := m.prove(conn, label, &g); {
	case err != nil:
		return 0, err
	case g.region != m.config.Region:
		return 0, fmt.Errorf("the regions differ: node %d is of %.64q", g.from, g.region)
	case !hmac.Equal(proof, g.proof):
		return 0, errors.New("the secrets differ")
	case g.to != m.config.Self:
		return 0, errReplaced
	}
	return g.from, nil
}

func (m *Mesh) prove(conn *quic.Conn, label string, g *greeting) ([]byte, error) {
	session := conn.ConnectionState().TLS
	material, err := session.ExportKeyingMaterial(label, nil, sha256.Size)
	if err != nil {
		return nil, err
	}
	// The prefix keeps these apart from whatever else the secret signs.
	mac := hmac.New(sha256.New, []byte(m.config.Secret))
	mac.Write(g.appendFields(append([]byte(Protocol), material...)))
	return mac.Sum(nil), nil
}
