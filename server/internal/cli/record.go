package cli

import (
	"log/slog"

	"github.com/wayfare/wayfare/server/internal/recording"
)

type recordFlags struct {
	Record string `placeholder:"DIR" help:"Record each run of a room in this folder, for the replay command."`
}

// recordings returns nil if none are wanted.
func (f *recordFlags) recordings(log *slog.Logger) (*recording.Folder, error) {
	if f.Record == "" {
		return nil, nil
	}
	return recording.OpenFolder(f.Record, log)
}
