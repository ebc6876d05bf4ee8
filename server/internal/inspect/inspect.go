// Package inspect answers questions about a room, or a draft of one: what is where, how large it is, what it
// collides as, and how it differs from its file. A room only takes its census; all else is done off its tick.
package inspect

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/wayfare/wayfare/assets/level"
	"github.com/wayfare/wayfare/internal/sim"
	"github.com/wayfare/wayfare/physics"
)

// Inspector is safe for concurrent use.
type Inspector struct {
	models models
}

// New returns an Inspector that reads models with a function.
func New(asset func(ctx context.Context, hash string) ([]byte, error)) *Inspector {
	return &Inspector{models: models{read: asset, byAsset: map[string]*model{}}}
}

// Subject is what a question is about.
type Subject struct {
	Census *sim.Census
	// File returns the world as its file has it.
	File func() (*level.Level, error)
}

// Answer takes a question's name and its JSON, and returns what to answer as JSON.
func (in *Inspector) Answer(ctx context.Context, subject Subject, question string, body []byte) (any, error) {
	s := newScene(ctx, subject.Census, &in.models)
	switch question {
	case "identify":
		return ask(body, s.identify)
	case "bounds":
		return ask(body, s.measure)
	case "colliders":
		return ask(body, s.colliders)
	case "capture":
		return ask(body, s.capture)
	case "drift":
		return ask(body, func(struct{}) (any, error) { return driftOf(subject) })
	default:
		return nil, fmt.Errorf("there is no question %.40q; allowed: identify, bounds, colliders, capture, drift and god", question)
	}
}

func ask[Q any](body []byte, answer func(Q) (any, error)) (any, error) {
	var q Q
	if err := Decode(body, &q); err != nil {
		return nil, err
	}
	return answer(q)
}

// Decode reads a request's body, which is one JSON object with no unknown field, or nothing.
func Decode(body []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("the body cannot be read: %s", strings.TrimPrefix(err.Error(), "json: "))
	} else if decoder.More() {
		return errors.New("the body must be one JSON object")
	}
	return nil
}

// maxCoordinate is ten times as far as anything can be placed.
const maxCoordinate = 1e6

// Point is x, y and z.
type Point [3]float32

// UnmarshalJSON refuses any other number of numbers, and those that the physics would.
func (p *Point) UnmarshalJSON(data []byte) error {
	var numbers []float32
	if json.Unmarshal(data, &numbers) != nil || len(numbers) != len(p) || Point(numbers).Vec().Length() > maxCoordinate {
		return fmt.Errorf("%.80s is not a point; allowed: [x, y, z], within %.0f of the origin", data, maxCoordinate)
	}
	*p = Point(numbers)
	return nil
}

// Vec returns the point as the physics takes it.
func (p Point) Vec() physics.Vec3 { return physics.Vec3{X: p[0], Y: p[1], Z: p[2]} }

// Adding zero turns -0 into 0.
func pointOf(v physics.Vec3) Point { return Point{v.X + 0, v.Y + 0, v.Z + 0} }

// inRange returns a field's value, or a default for one that is absent.
func inRange[T int | float32](field string, value *T, usual, least, most T) (T, error) {
	switch {
	case value == nil:
		return usual, nil
	case *value < least || *value > most:
		return usual, fmt.Errorf("%s is %v; allowed: %v to %v", field, *value, least, most)
	default:
		return *value, nil
	}
}
