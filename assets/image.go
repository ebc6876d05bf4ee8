package assets

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // for image.DecodeConfig
	_ "image/png"  // the same

	"github.com/wayfare/wayfare/assets/internal/inside"
	"github.com/wayfare/wayfare/assets/level"
)

const maxImageBytes, maxImageSide = 16 << 20, 4096

// imageSource is a texture's or a sprite's file.
type imageSource struct {
	hash string
	data []byte
}

func (s *modelShelf) image(name string) (imageSource, error) {
	path, err := s.pathOf("an image", name)
	if err != nil {
		return imageSource{}, err
	}
	return remembered(s.images, path, s.readImage)
}

func (s *modelShelf) readImage(path string) (imageSource, error) {
	data, err := inside.Read(s.folder, path, maxImageBytes)
	if err != nil {
		return imageSource{}, err
	}
	switch size, _, err := image.DecodeConfig(bytes.NewReader(data)); {
	case err != nil:
		return imageSource{}, fmt.Errorf("%w; allowed: a PNG or a JPEG", err)
	case min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > maxImageSide:
		return imageSource{}, fmt.Errorf("it is %d by %d pixels; allowed: 1 to %d each way", size.Width, size.Height, maxImageSide)
	}
	return imageSource{level.Hash(data), data}, s.count(data)
}
