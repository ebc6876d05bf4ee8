package assets

import (
	"bytes"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// Span is where one of a world file's objects is in its text.
type Span struct {
	ID         string
	Start, End int

	// alone is its index among the level's objects if nothing else depends on it, nor it on anything. Otherwise it is -1.
	alone int
}

// ties are the fields by which an object has to do with others.
var ties = []string{"parent", "joint", "template", "scope", "use", "door", "requires", "grants"}

// lastDraft is one that had neither problem nor warning.
type lastDraft struct {
	texts map[string][]byte
	world *world
	spans []Span
}

// spansOf returns nil for a text whose offsets are not those of its bytes.
func spansOf(text []byte, f *worldFile, l *level.Level) []Span {
	offsets := schema.OffsetsIn(text)
	if offsets == nil {
		return nil
	}
	holders := map[thingID]bool{}
	for i := range f.Objects {
		if holders[f.Objects[i].Parent] = true; f.Objects[i].Joint != nil {
			holders[f.Objects[i].Joint.To] = true
		}
	}
	spans, placed := make([]Span, len(f.Objects)), 0
	for i := range f.Objects {
		o := &f.Objects[i]
		start, end := offsets(o.Node)
		if spans[i] = (Span{string(o.ID), start, end, -1}); placed < len(l.Objects) && l.Objects[placed].ID == string(o.ID) {
			if !holders[o.ID] && !slices.ContainsFunc(ties, o.Has) {
				spans[i].alone = placed
			}
			placed++
		}
	}
	return spans
}

// shortcut compiles only the object that differs from the last draft, if there is just one, and it stands alone.
// It returns nil at the first doubt, so that all problems are found and placed as usual.
func (d *Drafter) shortcut(name string, texts map[string][]byte) *lastDraft {
	last := d.last
	if last == nil || len(texts) != len(last.texts) {
		return nil
	}
	for other, text := range texts {
		if other != name && !bytes.Equal(text, last.texts[other]) {
			return nil
		}
	}
	before, text := last.texts[name], texts[name]
	same, growth := 0, len(text)-len(before)
	for same < min(len(before), len(text)) && before[same] == text[same] {
		same++
	}
	i, _ := slices.BinarySearchFunc(last.spans, same, func(s Span, at int) int { return s.End - 1 - at })
	if i == len(last.spans) {
		return nil
	}
	span := last.spans[i]
	if span.alone < 0 || span.Start >= same || span.End+growth <= same || !bytes.HasSuffix(text, before[span.End-1:]) {
		return nil
	}
	w := d.withObject(last.world, span, text[span.Start:span.End+growth])
	if w == nil {
		return nil
	}
	spans := slices.Clone(last.spans)
	for spans[i].End += growth; i+1 < len(spans); i++ {
		spans[i+1].Start, spans[i+1].End = spans[i+1].Start+growth, spans[i+1].End+growth
	}
	return &lastDraft{texts, w, spans}
}

func (d *Drafter) withObject(w *world, span Span, text []byte) *world {
	var l loader
	root, ok := schema.Parse("", text, &l.report)
	if !ok || !root.Fills() {
		return nil
	}
	f := schema.Decode[objectFile](root)
	if l.report.Err() != nil || string(f.ID) != span.ID || slices.ContainsFunc(ties, f.Has) {
		return nil
	}
	next := *w.level
	next.Objects, f.frame = slices.Clone(next.Objects), f.ownFrame()
	next.Objects[span.alone] = f.compile(&workshop{folder: d.folder, level: &next, models: d.models})
	revised := &world{level: &next, id: w.id, routes: w.routes}
	if l.report.Err() != nil || isTrailer(&next.Objects[span.alone]) {
		return nil
	}
	if l.checkClearance(revised); l.report.Err() != nil {
		return nil
	}
	return revised
}
