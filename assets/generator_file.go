package assets

// generatorsFile holds a world's fields for generators.
type generatorsFile struct{}

// generatedFile holds the fields of an object that a generator builds.
type generatedFile struct{}

// compileGenerators runs before any object is compiled.
func (f *worldFile) compileGenerators(*workshop) {}
