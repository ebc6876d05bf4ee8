package bots

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/wayfare/wayfare/netcode"
)

// maxLevelBytes is above the largest level that a world file can give.
const maxLevelBytes = 256 << 20

type fetchedLevel struct {
	encoded []byte
	err     error
}

func (f fetchedLevel) load(client *netcode.Client) error {
	if f.err != nil {
		return f.err
	}
	return client.LoadLevel(f.encoded)
}

// fetchLevel runs beside the bot, which must keep moving while what is beyond a doorway loads.
func (b *bot) fetchLevel(ctx context.Context, node, release string) {
	encoded, err := b.download(ctx, node, release)
	if ctx.Err() != nil {
		return // It was for an earlier connection.
	}
	select {
	case b.levels <- fetchedLevel{encoded, err}:
	case <-ctx.Done():
	}
}

func (b *bot) download(ctx context.Context, node, release string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, node+"/releases/"+release, nil)
	if err != nil {
		return nil, err
	}
	response, err := b.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("fetching the world: %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxLevelBytes))
}
