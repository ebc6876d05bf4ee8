package assets

import (
	"cmp"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

type worldFile struct {
	schema.Node
	Format     int           `json:"format" required:"true" range:"1 1"`
	ID         worldID       `json:"id" required:"true"`
	Name       label         `json:"name"`
	Spawn      spawnFile     `json:"spawn"`
	Objects    []objectFile  `json:"objects" count:"0 100000"`
	Doorways   []doorwayFile `json:"doorways" count:"0 1000"`
	Terrain    *terrainFile  `json:"terrain"`
	Water      *waterFile    `json:"water"`
	Routes     []courseFile  `json:"routes" count:"0 256"`
	Skills     []skillFile   `json:"skills" count:"0 16"`
	Requires   *accessFile   `json:"requires"`
	Camera     string        `json:"camera" choices:"chase first-person"`
	MenuTravel bool          `json:"menuTravel" default:"true"`
}

var cameras = map[string]level.Camera{"chase": level.Chase, "first-person": level.FirstPerson}

type waterFile struct {
	Level coordinate `json:"level"`
}

type spawnFile struct {
	Position [3]coordinate `json:"position"`
	Yaw      angle         `json:"yaw"`
}

// world is a compiled world whose routes are yet to be checked.
type world struct {
	level  *level.Level
	id     Place
	routes []routePlaces // one for each doorway
}

// LoadWorld compiles a world file. Routes to other worlds are taken on trust,
// as only a region or a scenario says which worlds there are.
func LoadWorld(path string) (*level.Level, error) {
	return load(path, kindWorld, func(l *loader, root schema.Node) *level.Level {
		return l.linkAlone(compileWorld(root))
	})
}

func compileWorld(root schema.Node) *world {
	return schema.Decode[worldFile](root).compile()
}

// compile returns nil if the file is not an object.
func (f *worldFile) compile() *world {
	if !f.Exists() {
		return nil
	}
	w := &world{id: f.At("id").Place(), level: &level.Level{
		ID:    string(f.ID),
		Name:  cmp.Or(string(f.Name), string(f.ID)),
		Spawn: level.Spawn{Position: vec3(f.Spawn.Position), Yaw: float32(f.Spawn.Yaw)},

		NoMenuTravel: !f.MenuTravel,
		Camera:       cameras[f.Camera],
	}}
	if f.Requires != nil {
		w.level.Requires = f.Requires.compile()
	}
	objectIDs := make(uniqueIDs, len(f.Objects))
	if f.Terrain != nil {
		w.level.Terrain = f.Terrain.compile(f.Water)
		objectIDs.claim(terrainID, f.At("terrain"))
	}
	if f.Water != nil {
		w.level.Sea = &level.Sea{Level: float32(f.Water.Level)}
	}
	var objects []*objectFile
	for i := range f.Objects {
		if object := &f.Objects[i]; object.Exists() {
			objectIDs.claim(string(object.ID), object.At("id"))
			objects, w.level.Objects = append(objects, object), append(w.level.Objects, object.compile(w.level.ID))
		}
	}
	compileJoints(objects, w.level.Objects)
	compileScopes(objects, w.level.Objects)
	f.checkStory()
	w.level.Courses, w.level.Skills = compileCourses(f.Routes), compileSkills(f.Skills, w.level.Terrain)
	doorwayIDs := uniqueIDs{}
	for i := range f.Doorways {
		if doorway := &f.Doorways[i]; doorway.Exists() {
			compiled := doorway.compile(w.level.ID, i+1)
			doorwayIDs.claim(compiled.ID, doorway.At("id"))
			w.level.Doorways = append(w.level.Doorways, compiled)
			w.routes = append(w.routes, doorway.routePlaces())
		}
	}
	return w
}
