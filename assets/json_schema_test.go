package assets

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/wayfare/wayfare/assets/internal/schema"
)

// validator judges files by the published schemas, with a library that shares no code with them.
type validator map[string]*jsonschema.Resolved

func newValidator(t *testing.T) validator {
	t.Helper()
	v := validator{}
	for kind := range exporters {
		var parsed jsonschema.Schema
		text, err := JSONSchema(kind)
		if err == nil {
			err = json.Unmarshal(text, &parsed)
		}
		if err == nil {
			v[kind], err = parsed.Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return v
}

func (v validator) validate(t *testing.T, text string) error {
	t.Helper()
	var report schema.Report
	root, ok := schema.Parse("file", []byte(text), &report)
	if !ok {
		t.Fatal(report.Err())
	}
	var value any
	if err := json.Unmarshal(root.JSON(), &value); err != nil {
		t.Fatal(err)
	}
	return v[kindOf(root, kindWorld)].Validate(value)
}

func TestEveryExampleAndBuiltinFitsItsSchema(t *testing.T) {
	t.Parallel()
	v, seen := newValidator(t), 0
	for _, dir := range []string{"worlds", "testdata", "../examples", "client/test/browser"} {
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(name) != ".json" || strings.HasSuffix(name, ".schema.json") {
				return err
			}
			if text := read(t, filepath.Join(dir, name)); strings.Contains(text, `"format"`) {
				seen++
				if err := v.validate(t, text); err != nil {
					t.Errorf("%s/%s: %v", dir, name, err)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if seen < 15 {
		t.Errorf("found only %d files", seen)
	}
}

func TestSchemaAndLoaderAgree(t *testing.T) {
	t.Parallel()
	const region, scenario = `{"format": 1, "region": "r", "worlds": [{"id": "a", "builtin": "alder-court"`, `{"format": 1, "worlds": [{"format": 1, "id": "w"`
	v := newValidator(t)
	for text, good := range map[string]bool{
		worldWith(`"$schema": "./world.schema.json"`):      true,
		objectWith(`"box": [1, 1, 1], "label": "Tür 门"`):   true,
		worldWith(`"doorways": [{"to": {"instance": 2}}]`): true,
		region + `}], "$schema": "x"}`:                     true,
		scenario + `}], "$schema": "x"}`:                   true,

		`{"format": 1}`:                                                                    false,
		`{"format": 2, "id": "w"}`:                                                         false,
		`{"format": 1, "id": "Big"}`:                                                       false,
		worldWith(`"objets": []`):                                                          false,
		worldWith(`"name": "two\nlines"`):                                                  false,
		worldWith(`"movement": {"gravity": 0}`):                                            false,
		worldWith(`"doorways": [{"to": {"instance": "last"}}]`):                            false,
		objectWith(`"box": [1, 1]`):                                                        false,
		objectWith(`"box": [1, 1, 1], "material": "cheese"`):                               false,
		objectWith(`"box": [2, 0.3, 2], "vehicle": {"speed": 41}`):                         false,
		objectWith(`"sphere": 1, "sensor": "yes"`):                                         false,
		region + `, "instances": 1.5}]}`:                                                   false,
		scenario + `, "nme": "W"}]}`:                                                       false,
		scenario + `}], "travelers": [{"name": "a"}], "steps": [{"press": {"a": "fly"}}]}`: false,
	} {
		_, loaded := Check(save(t, text))
		if validated := v.validate(t, text); (loaded == nil) != good || (validated == nil) != good {
			t.Errorf("%s\nloader: %v\nschema: %v", text, loaded, validated)
		}
	}
}

func TestEveryFieldHasOneMeaning(t *testing.T) {
	known := meanings()
	unused := maps.Clone(known)
	for _, export := range exporters {
		export("", func(owner, field string) string {
			if known[owner+"."+field] == "" {
				t.Errorf("meanings.txt lacks %s.%s", owner, field)
			}
			delete(unused, owner+"."+field)
			return ""
		})
	}
	wantEqual(t, unused, map[string]string{})
}

func TestSchemaGivesMeaningRangeAndDefault(t *testing.T) {
	got := newValidator(t)[kindWorld].Schema().Properties["objects"].Items.Properties["vehicle"].Properties["speed"]
	wantEqual(t, got.Description, "Top speed, in m/s. Allowed: a number from 0.5 to 40.")
	wantEqual(t, string(got.Default), "4")
}
