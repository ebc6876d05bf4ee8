package assets

import (
	"maps"
	"slices"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

// maxStoryObjects bounds a room's stored story, and the search for what is in reach.
const maxStoryObjects = 1000

type grantFile struct {
	schema.Node
	Flag      thingID          `json:"flag"`
	Keepsake  keptName         `json:"keepsake"`
	Resources map[string]count `json:"resources" count:"0 16"`
	Text      label            `json:"text"`
}

type count int

func (count) Rule() schema.Rule { return schema.Rule{Min: 1, Max: level.MaxCount} }

func (f *grantFile) compile(claim string) level.Grant {
	grant := level.Grant{Flag: string(f.Flag), Keepsake: string(f.Keepsake), Text: string(f.Text)}
	if grant.Resources = resourcesOf(f.At("resources"), f.Resources); len(grant.Resources) > 0 {
		grant.Claim = claim
	}
	return grant
}

func resourcesOf(at schema.Node, counts map[string]count) (resources []level.Resource) {
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if !keptNameRule.Pattern.MatchString(name) {
			at.Reportf("%s is not a proper name; allowed: %s", schema.Quote(name), keptNameRule.Form)
		}
		resources = append(resources, level.Resource{Name: name, Count: uint32(counts[name])})
	}
	return resources
}

func (f *objectFile) compileStory(object *level.Object, world string) {
	object.Use, object.Requires, object.Grants = string(f.Use), f.Requires.compile(), f.Grants.compile(world+"/"+object.ID)
	if f.Door != nil {
		object.Door = f.compileDoor(object)
	}
	if f.Has("use") && f.Sound("use") && f.Use == "" {
		f.At("use").Reportf(`is empty; allowed: the prompt, like "Ring the bell"`)
	}
	worked := f.Has("use") || f.Has("door")
	if f.Has("requires") && !worked {
		f.At("requires").Reportf("this object cannot be used or opened; allowed: only together with use or door")
	}
	if f.Has("grants") && !worked && !f.Has("item") {
		f.At("grants").Reportf("this object cannot be used, opened or taken; allowed: only together with use, door or item")
	}
}

// checkStory finds the flags that are required and can never be set.
func (f *worldFile) checkStory() {
	granted, told := map[string]bool{}, 0
	for _, flag := range f.Flags {
		granted[string(flag)] = true
	}
	for i := range f.Objects {
		o := &f.Objects[i]
		if o.Grants.Flag != "" {
			granted[string(o.Grants.Flag)] = true
		}
		if o.Use != "" || o.Door != nil || o.Grants.Exists() {
			if told++; told == maxStoryObjects+1 {
				o.Reportf("is one too many with use, door or grants; allowed: %d in a world", maxStoryObjects)
			}
		}
	}
	check := func(c *conditionFile) {
		if flag := string(c.Flag); flag != "" && !granted[flag] && !f.Has("script") {
			c.At("flag").Reportf("nothing in this world grants %s; allowed: a flag that one of its objects grants, or that it lists in flags", schema.Quote(flag))
		}
	}
	for i := range f.Objects {
		check(&f.Objects[i].Requires)
	}
	for i := range f.Doorways {
		check(&f.Doorways[i].Requires)
	}
	for i := range f.Skills {
		check(&f.Skills[i].Requires)
	}
}
