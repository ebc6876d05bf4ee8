package bots

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// maxLevelBytes is above the largest level that a world file can give.
const maxLevelBytes = 256 << 20

func (b *bot) loadLevel(ctx context.Context, release string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(b.config.URL, "/")+"/releases/"+release, nil)
	if err != nil {
		return err
	}
	response, err := b.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close() //nolint:errcheck // It was only read.
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("fetching the world: %s", response.Status)
	}
	encoded, err := io.ReadAll(io.LimitReader(response.Body, maxLevelBytes))
	if err != nil {
		return err
	}
	return b.client.LoadLevel(encoded)
}
