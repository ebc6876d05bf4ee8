package assets

import (
	"maps"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/wayfare/wayfare/assets/internal/schema"
)

const reference = "../docs/worlds.md"

func TestDocumentedExamplesLoad(t *testing.T) {
	page, examples := read(t, reference), folder{}
	for _, match := range regexp.MustCompile("(?s)`([a-z]+\\.json)`:\\s+```jsonc?(.*?)```").FindAllStringSubmatch(page, -1) {
		examples[match[1]] = match[2]
	}
	wantEqual(t, len(examples), strings.Count(page, "```json"))
	kinds := map[string]string{}
	for name := range examples {
		beside := folder{
			"art/tiles.png": string(picture(t, 1)), "art/fern.png": string(picture(t, 1)),
			"models/island.glb": block(), "models/rock.glb": block(), "models/jeep.glb": jeep(),
		}
		maps.Copy(beside, examples)
		kind, err := Check(beside.write(t, name))
		wantProblems(t, err)
		kinds[name] = kind
	}
	wantEqual(t, kinds, map[string]string{"court.json": "world", "gate.json": "world", "depot.json": "world", "vale.json": "world", "quarry.json": "world", "shrine.json": "world", "inn.json": "world", "isle.json": "world", "drive.json": "scenario", "west.json": "region"})
}

func TestEveryFieldAndChoiceIsDocumented(t *testing.T) {
	page := read(t, reference)
	want := func(word string) {
		if !regexp.MustCompile("[`\"]([\\w.\\[\\]]+\\.)?" + regexp.QuoteMeta(word) + "[`\".]").MatchString(page) {
			t.Errorf("%s does not mention %q", reference, word)
		}
	}
	var visit func(reflect.Type)
	visit = func(typ reflect.Type) {
		switch typ.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			visit(typ.Elem())
		case reflect.String:
			if ruled, ok := reflect.TypeAssert[schema.Ruled](reflect.Zero(typ)); ok {
				for _, choice := range ruled.Rule().Choices {
					want(choice)
				}
			}
		case reflect.Struct:
			for _, field := range reflect.VisibleFields(typ) {
				if name := field.Tag.Get("json"); name != "" {
					want(name)
					visit(field.Type)
				}
			}
		}
	}
	visit(reflect.TypeFor[worldFile]())
	visit(reflect.TypeFor[scenarioFile]())
	visit(reflect.TypeFor[regionFile]())
}
