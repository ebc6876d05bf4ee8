package assets

import (
	"cmp"
	"io/fs"

	"github.com/wayfare/wayfare/assets/internal/schema"
	"github.com/wayfare/wayfare/assets/level"
)

type worldFile struct {
	schema.Node
	headerFile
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
	Movement   *movementFile `json:"movement"`
	Script     fileName      `json:"script"`
	Flags      []thingID     `json:"flags" count:"0 1000"`
	Goals      []goalFile    `json:"goals" count:"0 64"`
	Chat       bool          `json:"chat" default:"true"`
	generatorsFile
}

var cameras = map[string]level.Camera{"chase": level.Chase, "first-person": level.FirstPerson}

type movementFile struct {
	Walk    float32 `json:"walk" range:"0 30" default:"4"`
	Jump    float32 `json:"jump" range:"0 30" default:"5"`
	Gravity float32 `json:"gravity" range:"0.5 50" default:"9.81"`
}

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
		return l.linkAlone(compileWorld(folderOf(path), root))
	})
}

// compileWorld reads whatever the world names from folder, which may be nil.
func compileWorld(folder fs.FS, root schema.Node) *world {
	return schema.Decode[worldFile](root).compile(&workshop{folder: folder})
}

// compile returns nil if the file is not an object.
func (f *worldFile) compile(shop *workshop) *world {
	if !f.Exists() {
		return nil
	}
	w := &world{id: f.At("id").Place(), level: &level.Level{
		ID:    string(f.ID),
		Name:  cmp.Or(string(f.Name), string(f.ID)),
		Spawn: level.Spawn{Position: vec3(f.Spawn.Position), Yaw: float32(f.Spawn.Yaw)},

		NoMenuTravel: !f.MenuTravel,
		Camera:       cameras[f.Camera],
		NoChat:       !f.Chat,
		Goals:        compileGoals(f.Goals),
	}}
	if f.Requires != nil {
		w.level.Requires = f.Requires.compile()
	}
	if m := f.Movement; m != nil {
		w.level.Movement = &level.Movement{WalkSpeed: m.Walk, JumpSpeed: m.Jump, Gravity: m.Gravity}
	}
	shop.level = w.level
	w.level.Script = shop.script(f.At("script"), f.Script)
	f.compileGenerators(shop)
	objectIDs := make(uniqueIDs, len(f.Objects))
	if f.Terrain != nil {
		w.level.Terrain = f.Terrain.compile(f.Water)
		objectIDs.claim(terrainID, f.At("terrain"))
	}
	if f.Water != nil {
		w.level.Sea = &level.Sea{Level: float32(f.Water.Level)}
	}
	f.compileObjects(shop, objectIDs)
	f.checkStory()
	w.level.Courses, w.level.Skills = compileCourses(f.Routes), compileSkills(f.Skills, w.level.Terrain)
	f.compileDoorways(w)
	return w
}

func (f *worldFile) compileObjects(shop *workshop, ids uniqueIDs) {
	var files []*objectFile
	for i := range f.Objects {
		if object := &f.Objects[i]; object.Exists() {
			ids.claim(string(object.ID), object.At("id"))
			files = append(files, object)
		}
	}
	kin := newFamily(files)
	objects := make([]level.Object, len(files))
	for i, file := range files {
		file.frame = kin.frameOf(file)
		objects[i] = file.compile(shop)
	}
	compileJoints(files, objects)
	compileScopes(files, objects)
	for i, file := range files {
		if kin.isTemplate(file) {
			shop.level.Templates = append(shop.level.Templates, objects[i])
		} else {
			shop.level.Objects = append(shop.level.Objects, objects[i])
		}
	}
	kin.checkFleets(files, objects)
}

func (f *worldFile) compileDoorways(w *world) {
	doorwayIDs := uniqueIDs{}
	for i := range f.Doorways {
		if doorway := &f.Doorways[i]; doorway.Exists() {
			compiled := doorway.compile(w.level.ID, i+1)
			doorwayIDs.claim(compiled.ID, doorway.At("id"))
			w.level.Doorways = append(w.level.Doorways, compiled)
			w.routes = append(w.routes, doorway.routePlaces())
		}
	}
}
