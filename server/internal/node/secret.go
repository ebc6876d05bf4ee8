package node

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/wayfare/wayfare/internal/host"
	"github.com/wayfare/wayfare/internal/rulebook"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/mesh"
	"github.com/wayfare/wayfare/server/internal/version"
)

// SecretVariable is the environment variable from which a server takes [Config.Secret].
const SecretVariable = "WAYFARE_SECRET"

// SigningKey returns 32 bytes that all the region's nodes, and nobody else, derive for a purpose.
func (n *Node) SigningKey(purpose string) []byte {
	mac := hmac.New(sha256.New, []byte(n.Secret))
	mac.Write([]byte("wayfare/" + n.Atlas.Region + "/" + purpose))
	return mac.Sum(nil)
}

// protocol is all that two nodes must have in common. A player's session may be on either, and their room on the other.
func (n *Node) protocol() string {
	return fmt.Sprintf("mesh %d, client %d, rules %08x", mesh.Version, host.Protocol, (*rulebook.Book)(n.Atlas.Rules).Use().Digest())
}

// enlist settles the node's secret, and lists the node in the directory if its peers have the same.
func (n *Node) enlist(ctx context.Context) (err error) {
	if n.Secret == "" {
		if n.Secret, err = n.Journal.Secret(ctx, n.Atlas.Region); err != nil {
			return err
		}
	} else if err := mesh.CheckSecret(n.Secret); err != nil {
		return fmt.Errorf("%s: %w", SecretVariable, err)
	}
	n.member = journal.Member{
		ID: n.id, Region: n.Atlas.Region, Name: n.Name, Page: n.Page, Build: n.Build, MaxRooms: n.MaxActiveRooms,
		Fingerprint: hex.EncodeToString(n.SigningKey("fingerprint")[:8]), Version: version.String(), Protocol: n.protocol(),
	}
	if n.Peering != nil {
		n.member.Address = n.Peering.Address
	}
	n.member, err = n.Journal.Join(ctx, n.member)
	if errors.Is(err, journal.ErrOtherSecret) {
		return fmt.Errorf("%w: set %s to the same value on every node, or on none", err, SecretVariable)
	} else if errors.Is(err, journal.ErrOtherProtocol) {
		return fmt.Errorf("%w: stop every node of the one before starting the other", err)
	}
	n.lease.renewed.Store(new(time.Now()))
	return err
}
