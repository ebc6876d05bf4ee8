package assets

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/wayfare/wayfare/assets/internal/schema"
)

// Each line is the name of a Go type, or is indented and has one of its fields and what that means.
//
//go:embed meanings.txt
var meaningsText string

// meanings returns the descriptions of the files' fields, by "type.field".
func meanings() map[string]string {
	all, owner := map[string]string{}, ""
	for line := range strings.Lines(meaningsText) {
		name, text, isField := strings.Cut(strings.TrimSpace(line), ": ")
		if isField {
			all[owner+"."+name] = text
		} else {
			owner = name
		}
	}
	return all
}

var exporters = map[string]func(string, schema.Meanings) map[string]any{
	kindWorld:    schema.Export[worldFile],
	kindScenario: schema.Export[scenarioFile],
	kindRegion:   schema.Export[regionFile],
}

// JSONSchema returns the JSON Schema of a "world", "scenario" or "region" file, for editors.
// It covers each field alone; [Check] also has the rules that span fields.
func JSONSchema(kind string) ([]byte, error) {
	export, ok := exporters[kind]
	if !ok {
		return nil, fmt.Errorf("there is no kind of file %s%s", schema.Quote(kind), schema.Alternatives(kind, []string{kindWorld, kindScenario, kindRegion}))
	}
	known := meanings()
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(export("A Wayfare "+kind, func(owner, field string) string { return known[owner+"."+field] }))
	return out.Bytes(), err
}
