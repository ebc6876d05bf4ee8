package lobby

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"time"

	"github.com/wayfare/wayfare/internal/wire"
	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/room"
)

const ticketLasts = room.TicketSeconds * time.Second

// ticket lets one connection play one traveler. Its room spends it, and it dies with
// the room's epoch, so no node needs to remember it.
type ticket struct {
	Pass
	region, release string
	epoch           int64
	number          uint64
	expires         time.Time

	standing room.Standing
	name     string // An unborn traveler's.
}

// signer writes a ticket as the base64 of its HMAC-SHA-256 and its fields.
type signer struct{ key []byte }

func (s signer) seal(fields []byte) []byte {
	mac := hmac.New(sha256.New, s.key)
	mac.Write(fields)
	return mac.Sum(nil)
}

func (s signer) sign(t *ticket) string {
	b := wire.AppendInt(wire.AppendBytes(wire.AppendBytes(make([]byte, 0, 256), t.Traveler), t.Room), t.Generation)
	b = wire.AppendInt(wire.AppendBytes(wire.AppendBytes(b, t.region), t.release), t.epoch)
	b = wire.AppendInt(wire.AppendUint(b, t.number), t.expires.UnixMilli())
	b = append(wire.AppendBytes(append(b, byte(t.standing)), t.name), t.Credential[:]...)
	return base64.RawURLEncoding.EncodeToString(append(s.seal(b), b...))
}

// read returns nil unless the text is a ticket that was signed with the key.
func (s signer) read(text string) *ticket {
	data, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil || len(data) < sha256.Size || !hmac.Equal(data[:sha256.Size], s.seal(data[sha256.Size:])) {
		return nil
	}
	r := wire.NewReader(data[sha256.Size:])
	t := &ticket{
		Pass:   Pass{Traveler: journal.Key(r.Text()), Room: journal.RoomID(r.Text()), Generation: r.Int()},
		region: r.Text(), release: r.Text(), epoch: r.Int(), number: r.Uint(), expires: time.UnixMilli(r.Int()),
		standing: room.Standing(r.Byte()), name: r.Text(),
	}
	if copy(t.Credential[:], r.Take(len(t.Credential))); r.Finish() != nil {
		return nil
	}
	return t
}
