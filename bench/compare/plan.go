package main

// A group is what runs in turn, and the rows that it fills.
type group struct {
	name string
	runs []run
	rows []row
}

// row is one figure of Wayfare's, of which less is better.
type row struct {
	label string
	of    figure
	// beside are what else does the job. The least of them counts.
	beside []other
	// aim is the most that the figure may be: as a share of that least, or with none in its own unit. Zero is no aim.
	aim float64
}

type other struct {
	name string
	of   figure
	// isPeer tells another engine from a bare baseline.
	isPeer bool
}

const (
	bench    = "./bench"
	capacity = "./server/internal/capacity"
)

func plan() []group {
	return []group{
		scene("carts-256", "256 carts on hills", 10),
		scene("carts-2560", "2,560 carts on hills", 10),
		scene("yard", "32 carts through 512 crates", 5),
		scene("stacks", "1,050 stacked cubes", 5),
		scene("walkers", "256 walkers among 1,024 blocks", 10),
		{"scaling", []run{goBench{bench, "Scaling", "3x"}, goBench{bench, "Sleepers", "5x"}, goBench{bench, "ECS/query", "1s"}}, []row{
			{"Ten times the carts, µs a tick", figure{"Scaling", "2560-us/tick"}, bare("256 carts", figure{"Scaling", "256-us/tick"}), 13},
			{"256 carts among 10,000 sleeping crates, µs a tick", figure{"Sleepers", "with-us/tick"}, bare("No crates", figure{"Sleepers", "without-us/tick"}), 1.1},
			{"An ECS query, as a multiple of a loop over two slices", figure{"ECS/query", "x-plain-loop"}, nil, 1.1},
		}},
		{"rooms", []run{goBench{bench, "Tick", "1000x"}, goBench{bench, "Correction", "10x"}}, []row{
			{"Alder Court with 2 travelers, µs a tick", figure{"Tick/court-2", "median-us"}, nil, 0},
			{"Alder Court with 64 travelers, µs a tick", figure{"Tick/court-64", "median-us"}, nil, 0},
			{"256 travelers and 64 carts, µs a tick", figure{"Tick/hills-256", "median-us"}, nil, 0},
			{"The same, p99", figure{"Tick/hills-256", "p99-us"}, nil, 4000},
			{"A walker's correction on a bad link, p99 cm", figure{"Correction/walker", "p99-cm"}, nil, 2},
			{"A driver's, p99 cm", figure{"Correction/driver", "p99-cm"}, nil, 2},
			{"Colliding drivers', p99 cm", figure{"Correction/colliding", "p99-cm"}, nil, 0},
		}},
		crowdOnWebSocket(),
		{"crowd-webtransport", []run{goBench{bench, "Crowd/128/(webtransport|bare)", "1x"}}, []row{
			{"128 players on WebTransport, CPU ms/s", figure{"Crowd/128/webtransport", "cpu-ms/s"}, bare("A bare server", figure{"Crowd/128/bare", "cpu-ms/s"}), 1.3},
		}},
		crossing("sqlite", "SQLite"),
		crossing("postgres", "PostgreSQL"),
		{"edits", []run{goBench{bench, "Staging/sqlite/4096m", "1000x"}, goBench{bench, "Apply", "20x"}}, []row{
			{"Installing a crater in 4 km of terrain, µs", figure{"Staging/sqlite/4096m/0", "install-median-us"}, nil, 20},
			{"The same after 10,000 craters, µs", figure{"Staging/sqlite/4096m/10000", "install-median-us"}, nil, 20},
			{"An edit among 10,000 objects reaching a client, ms", figure{"Apply/reach", "both-median-ms"}, nil, 100},
			{"The tick that switches to it, µs", figure{"Apply/tick", "median-us"}, nil, 1000},
		}},
		{"nodes", []run{
			goBench{capacity, "OccupiedRooms/small-500x1", "1x"}, goBench{"./server/internal/lobby", "ColdRoom", "20x"}, goBench{"./server/internal/node", "Move", "20x"},
		}, []row{
			{"Each of 500 small rooms, KiB", figure{"OccupiedRooms/small-500x1", "KiB/room"}, nil, 1024},
			{"Joining a room that has never run, the slowest of 20, ms", figure{"ColdRoom", "slowest-ms"}, nil, 50},
			{"Moving Alder Court to another node, ms paused", figure{"Move/court", "median-pause-ms"}, nil, 100},
			{"Moving 64 players and 1,000 crates, ms paused", figure{"Move/crates", "median-pause-ms"}, nil, 100},
		}},
	}
}

func bare(name string, of figure) []other { return []other{{name: name, of: of}} }

func scene(name, what string, timesAsFast float64) group {
	g := group{name: "physics-" + name, runs: []run{goBench{bench, "Scene/" + name, "600x"}}}
	r := row{label: what + ", µs a tick", of: figure{"Scene/" + name, "us/tick"}, aim: 1 / timesAsFast}
	for _, engine := range []string{"Bullet", "Rapier", "Jolt"} {
		p := peer{engine, name}
		g.runs, r.beside = append(g.runs, p), append(r.beside, p.figure("us_per_tick"))
	}
	g.rows = []row{r}
	return g
}

func crowdOnWebSocket() group {
	const ours = "Crowd/256/websocket"
	p := peer{"Colyseus", "crowd-256"}
	return group{"crowd-websocket", []run{goBench{bench, ours, "1x"}, p}, []row{
		{"256 players on WebSocket, CPU ms/s", figure{ours, "cpu-ms/s"}, []other{p.figure("cpu_ms_per_s")}, 1},
		{"256 players on WebSocket, bytes a second to each", figure{ours, "B/client/s"}, []other{p.figure("bytes_out_per_client_s")}, 1.0 / 8},
		{"The farthest of them is stale by, ms", figure{ours, "stalest-ms"}, nil, 250},
	}}
}

func crossing(database, name string) group {
	ours := "Crossing/aperture/" + database
	return group{"crossing-" + database, []run{goBench{bench, ours, "600x"}}, []row{
		{"Committing a cart and four riders to " + name + ", µs", figure{ours, "commit-us"}, bare("A bare transaction", figure{ours, "bare-us"}), 3},
		{"What that adds to the source's tick, µs", figure{ours, "source-us"}, nil, 100},
		{"And to the destination's, µs", figure{ours, "destination-us"}, nil, 100},
	}}
}
