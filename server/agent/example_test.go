package agent_test

import (
	"context"
	"log"

	"github.com/wayfare/wayfare/server/agent"
)

// An agent walks its world's first route. In a driver's seat it would drive it.
func Example() {
	ctx := context.Background()
	a, err := agent.Join(ctx, "http://localhost:7420", agent.Options{Name: "Ada"})
	if err != nil {
		log.Fatal(err)
	}
	world, err := a.World(ctx)
	if err != nil || len(world.Routes) == 0 {
		log.Fatal("no route: ", err)
	}
	for {
		o, err := a.Observe(ctx)
		if err != nil {
			log.Fatal(err)
		}
		if o.Progress != nil && o.Progress.Finished {
			return
		}
		if _, err := a.Intend(ctx, agent.Intent{Do: agent.Follow, Route: world.Routes[0].ID}); err != nil {
			log.Fatal(err)
		}
	}
}
