package editor

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/wayfare/wayfare/assets"
	"github.com/wayfare/wayfare/server/internal/draft"
)

const (
	// longestWait is how long a request for a later state is held.
	longestWait = 25 * time.Second
	// maxProblems is how many a state lists.
	maxProblems = 200
)

// State is the draft, as every change answers it.
type State struct {
	// Revision is what the next change must name. Edition also rises when the draft is saved or applied.
	Revision int `json:"revision"`
	Edition  int `json:"edition"`
	// File is the world file's name, and Playtest the world's id in rooms' names.
	File     string `json:"file"`
	Playtest string `json:"playtest"`
	Empty    bool   `json:"empty"`
	Unsaved  bool   `json:"unsaved"`
	Applied  bool   `json:"applied"`
	// Undo and Redo say what they would do, if anything.
	Undo     string    `json:"undo"`
	Redo     string    `json:"redo"`
	Notice   string    `json:"notice"`
	Problems []Problem `json:"problems"`
	// Added is the id of the object that an import has made.
	Added string `json:"added,omitempty"`
}

// Problem is a mistake in the draft. One that is only a warning does not keep it from being applied.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Field   string `json:"field"`
	Message string `json:"message"`
	Warning bool   `json:"warning"`
}

// Document is a state with the draft's content.
type Document struct {
	*State
	// World is null while the file is not JSON.
	World json.RawMessage   `json:"world"`
	Texts map[string]string `json:"texts"`
	// Worlds has the doorways of each world that one may lead to.
	Worlds    map[string][]string `json:"worlds"`
	Templates []string            `json:"templates"`
}

func (s *Session) state() *State {
	d := s.draft
	state := &State{
		Revision: d.Revision, Edition: s.edition, File: d.Name, Playtest: s.World, Empty: d.IsEmpty(), Unsaved: d.Unsaved(),
		Applied: s.applied == d.Revision, Notice: cmp.Or(s.trouble, d.Notice), Problems: []Problem{},
	}
	state.Undo, state.Redo = d.Steps()
	all := slices.Concat(d.Compiled.Problems, d.Compiled.Warnings)
	for _, p := range all[:min(len(all), maxProblems)] {
		state.Problems = append(state.Problems, problemOf(p, d.Compiled.Level != nil))
	}
	return state
}

func problemOf(p assets.Problem, warning bool) Problem {
	return Problem{p.File, p.Line, p.Column, p.Field, p.Message, warning}
}

// document waits for an edition other than the one that the caller has.
func (s *Session) document(ctx context.Context, had int) *Document {
	s.mu.Lock()
	if news := s.news; had == s.edition {
		s.mu.Unlock()
		select {
		case <-news:
		case <-ctx.Done():
		case <-time.After(longestWait):
		}
		s.mu.Lock()
	}
	doc := &Document{State: s.state(), Texts: map[string]string{}, Worlds: map[string][]string{}, Templates: draft.Templates()}
	texts, plain := s.draft.Texts(), s.draft.Compiled.JSON
	s.mu.Unlock()

	if plain != nil {
		doc.World = plain()
	}
	for name, text := range texts {
		doc.Texts[name] = string(text)
	}
	for _, l := range s.Beside {
		doc.Worlds[l.ID] = []string{}
		for _, d := range l.Doorways {
			doc.Worlds[l.ID] = append(doc.Worlds[l.ID], d.ID)
		}
	}
	return doc
}
