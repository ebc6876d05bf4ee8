package assets

import (
	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// CompileBrush compiles the JSON of one brush with a position, as a world file would have it, for a running room.
func CompileBrush(data []byte) (level.Brush, error) {
	var report schema.Report
	root, ok := schema.Parse("brush", data, &report)
	if !ok {
		return level.Brush{}, report.Err()
	}
	brush := schema.Decode[placedBrushFile](root).place()
	return brush, report.Err()
}
