package assets

import "testing"

func TestFieldsOfOneKindShareTheirPattern(t *testing.T) {
	first, second := thingID("").Rule().Pattern, thingID("").Rule().Pattern
	if first != second {
		t.Error("each field compiles its own, and every process keeps them all")
	}
	if first == label("").Rule().Pattern {
		t.Error("an id has the pattern of a label")
	}
}
