package schema

import "regexp"

// Rule says which numbers or texts are allowed.
type Rule struct {
	Min, Max float64        // of a number
	Choices  []string       // the only texts allowed
	Pattern  *regexp.Regexp // what a text must match
	Form     string         // the pattern, in words
}

// Ruled is a number or text type that brings its own rule.
type Ruled interface{ Rule() Rule }

// Object is a JSON object with any content, which [Node.JSON] gives.
type Object struct{ Node }

// Null is the JSON value null, for use in an [Either].
type Null struct{}

// Either holds one of two types, which must be different kinds of JSON value.
// Both are nil if the field is absent. The field's tags apply to both.
type Either[A, B any] struct {
	First  *A
	Second *B
}

func (Either[A, B]) either() {}
