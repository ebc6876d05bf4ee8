package schema

import (
	"encoding/json"
	"strings"
)

// Meanings says what a field is for, given the name of the Go type that declares it and its name in files.
type Meanings func(owner, field string) string

// Export returns the JSON Schema, in draft 7, of what [Decode] accepts for a T.
// That draft is the newest that editors agree on.
func Export[T any](title string, meanings Meanings) map[string]any {
	out := shapeFor[T]().export(meanings)
	out["$schema"], out["title"] = "http://json-schema.org/draft-07/schema#", title
	// Visual Studio Code's own keywords. Other readers ignore them.
	out["allowComments"], out["allowTrailingCommas"] = true, true
	return out
}

type keywords = map[string]any

func (s *shape) export(meanings Meanings) keywords {
	switch s.kind {
	case kindNumber:
		return keywords{"type": "number", "minimum": s.Min, "maximum": s.Max}
	case kindInteger:
		return keywords{"type": "integer", "minimum": s.Min, "maximum": s.Max}
	case kindText:
		if s.Pattern == nil {
			return keywords{"type": "string", "enum": s.Choices}
		}
		return keywords{"type": "string", "pattern": s.Pattern.String(), "patternErrorMessage": "Allowed: " + s.Form}
	case kindBool:
		return keywords{"type": "boolean"}
	case kindNull:
		return keywords{"type": "null"}
	case kindList:
		return keywords{"type": "array", "minItems": s.minCount, "maxItems": s.maxCount, "items": s.element.export(meanings)}
	case kindMap:
		return keywords{
			"type": "object", "minProperties": s.minCount, "maxProperties": s.maxCount, "additionalProperties": s.element.export(meanings),
		}
	case kindEither:
		return keywords{"anyOf": []any{s.options[0].export(meanings), s.options[1].export(meanings)}}
	case kindRecord:
		return s.exportRecord(meanings)
	default:
		return keywords{"type": "object"}
	}
}

func (s *shape) exportRecord(meanings Meanings) keywords {
	properties, required := keywords{}, []string{}
	for _, f := range s.fields {
		property := f.export(meanings)
		// Editors enforce ranges, but do not show them.
		property["description"] = meanings(f.owner, f.name)
		if f.isNumeric() {
			property["description"] = strings.TrimSpace(meanings(f.owner, f.name) + " Allowed: " + f.String() + ".")
		}
		if f.fallback != nil {
			property["default"] = json.RawMessage(Node{value: f.fallback}.JSON())
		}
		if properties[f.name] = property; f.required {
			required = append(required, f.name)
		}
	}
	return keywords{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

func (s *shape) isNumeric() bool {
	return s.kind == kindNumber || s.kind == kindInteger || s.kind == kindList && s.element.isNumeric()
}
