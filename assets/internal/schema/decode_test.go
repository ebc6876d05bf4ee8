package schema

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

type word string

func (word) Rule() Rule { return Rule{Pattern: regexp.MustCompile(`^[^ ]+$`), Form: "one word"} }

type sample struct {
	Node
	Name     word               `json:"name"`
	Count    int                `json:"count" range:"1 9" default:"3"`
	Position *[2]float32        `json:"position" range:"-1 1"`
	Open     bool               `json:"open"`
	Mode     string             `json:"mode" choices:"walk ride" default:"walk"`
	Parts    []part             `json:"parts" count:"0 2"`
	Scores   map[string]float64 `json:"scores" range:"0 5" count:"0 2"`
	Next     Either[int, Null]  `json:"next" range:"0 5"`
}

type part struct {
	ID word `json:"id" required:"true"`
}

func decodeSample(text string) (*sample, string) {
	var report Report
	var result *sample
	if root, ok := Parse("f", []byte(text), &report); ok {
		result = Decode[sample](root)
	}
	if err := report.Err(); err != nil {
		return result, err.Error()
	}
	return result, ""
}

func TestDecode(t *testing.T) {
	for text, want := range map[string]sample{
		`{}`: {Count: 3, Mode: "walk"},
		`{"n\u0061me": "\u00e9\"", "count": 6.0e0, "position": [0, -1], "open": true, "mode": "ride",
		  "parts": [{"id": "a"}], "scores": {"x": 1.5}, "next": 0}`: {
			Name: `é"`, Count: 6, Position: &[2]float32{0, -1}, Open: true, Mode: "ride",
			Parts: []part{{ID: "a"}}, Scores: map[string]float64{"x": 1.5}, Next: Either[int, Null]{First: new(0)},
		},
		`{"next": null}`: {Count: 3, Mode: "walk", Next: Either[int, Null]{Second: &Null{}}},
	} {
		got, problems := decodeSample(text)
		if diff := cmp.Diff(&want, got, cmpopts.IgnoreTypes(Node{})); problems != "" || diff != "" {
			t.Errorf("%s: %s (-want +got):\n%s", text, problems, diff)
		}
	}
}

func TestProblems(t *testing.T) {
	const fields = "allowed: name, count, position, open, mode, parts, scores, next"
	for text, want := range map[string]string{
		`{"name": "a b"}`:              `f:1:10: name: "a b" is not valid; allowed: one word`,
		`{"count": "3"}`:               `f:1:11: count: "3" is the wrong type; allowed: a whole number from 1 to 9`,
		`{"count": 1.5}`:               `f:1:11: count: 1.5 is not a whole number; allowed: a whole number from 1 to 9`,
		`{"position": [0, -1e999]}`:    `f:1:18: position[1]: -1e999 is out of range; allowed: a number from -1 to 1`,
		`{"position": [0]}`:            `f:1:14: position: has 1 value; allowed: a list of 2 values, each a number from -1 to 1`,
		`{"position": [0, 0, 0]}`:      `f:1:14: position: has 3 values; allowed: a list of 2 values, each a number from -1 to 1`,
		`{"open": null}`:               `f:1:10: open: null is the wrong type; allowed: true or false`,
		`{"mode": "RIDE"}`:             `f:1:10: mode: "RIDE" is unknown (did you mean "ride"?); allowed: "walk", "ride"`,
		`{"parts": [{"id": "a"}, {}]}`: `f:1:25: parts[1].id: is missing; allowed: one word`,
		`{"parts": [[]]}`:              `f:1:12: parts[0]: a list is the wrong type; allowed: an object with id`,
		`{"scores": {"a": 1, "a": 2}}`: `f:1:21: scores.a: is given twice; allowed: each key once`,
		`{"scores": 1}`:                `f:1:12: scores: 1 is the wrong type; allowed: an object of up to 2 names, each with a number from 0 to 5`,
		`{"open": true, "open": true}`: `f:1:16: open: is given twice; allowed: each key once`,
		`{"next": {}}`:                 `f:1:10: next: an object is the wrong type; allowed: a whole number from 0 to 5, or null`,
		`{"pos": 1}`:                   `f:1:2: pos: unknown field (did you mean "position"?); ` + fields,
		`{"name": "ééé", "x\ny": 1}`:   `f:1:17: "x\ny": unknown field; ` + fields,
	} {
		if _, got := decodeSample(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestSoundTellsWhichFieldsWereRefused(t *testing.T) {
	got, _ := decodeSample(`{"name": "a", "parts": [{"id": 1}]}`)
	if !got.Sound("name", "count") || got.Sound("name", "parts") || !got.Has("parts") || got.Has("count") {
		t.Error("want name sound, parts there but unsound, and count absent")
	}
}

func TestLongTextsAndListsAreCutShortInMessages(t *testing.T) {
	if got, want := Quote(strings.Repeat("é", 500)), `"`+strings.Repeat("é", maxQuoted)+`..."`; got != want {
		t.Errorf("got %s", got)
	}
	if got := Alternatives("z", make([]string, 46)); !strings.HasSuffix(got, " and 6 more") {
		t.Errorf("got %s", got)
	}
}

func TestNothingUnlikeIsSuggested(t *testing.T) {
	if got := Alternatives("driver", []string{"旧哩构猴旧哩", "box"}); strings.Contains(got, "did you mean") {
		t.Errorf("got %s", got)
	}
}

func TestProblemsBeyondTheLimitAreCounted(t *testing.T) {
	var report Report
	for i := range MaxProblems + 5 {
		report.Addf(Place{File: "f", Line: i + 1, Column: 1}, "wrong")
	}
	problems, _ := errors.AsType[Problems](report.Err())
	if last := problems[len(problems)-1].String(); len(problems) != MaxProblems+1 || last != "f: 5 more problems are not listed" {
		t.Errorf("got %d problems, ending in %s", len(problems), last)
	}
}

func TestUnboundedDeclarationsPanic(t *testing.T) {
	type number struct {
		N int `json:"n"`
	}
	type text struct {
		T string `json:"t"`
	}
	type list struct {
		L []bool `json:"l"`
	}
	type fallback struct {
		N int `json:"n" range:"1 2" default:"3"`
	}
	for want, declare := range map[string]func() []string{
		"needs a range": Fields[number], "needs choices": Fields[text], "needs a count": Fields[list], "3 is out of range": Fields[fallback],
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s", got)
				}
			}()
			declare()
		})
	}
}
