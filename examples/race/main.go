// Race has two agents race across Heather Downs while a third shells the course.
// Start `wayfare serve`, watch in a browser if you like, and then:
//
//	go run ./examples/race -route downs -style fast
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/wayfare/wayfare/server/agent"
)

const track, garage = "heather-downs:1", "heather-downs:2"

func main() {
	server := flag.String("server", "http://localhost:7420", "the server's URL")
	route := flag.String("route", "road", "road or downs")
	style := flag.String("style", "fast", "careful or fast")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*server, agent.Intent{Do: agent.Follow, Route: *route, Style: agent.Style(*style)}); err != nil {
		log.Fatal("race: ", err)
	}
}

func run(server string, follow agent.Intent) error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	// Whoever boards first drives, so the gunner rides along in the wagon.
	var players []*player
	for _, entry := range [][2]string{{"Ada", "buggy"}, {"Bo", "wagon"}, {"Gunner", "wagon"}} {
		p, err := join(ctx, server, entry[0])
		if err != nil {
			return err
		}
		defer p.leave(ctx)
		if err := p.board(ctx, entry[1]); err != nil {
			return err
		}
		players = append(players, p)
	}
	if err := race(ctx, players[:2], players[2], follow); err != nil {
		return err
	}
	// Ready for the next race.
	if err := players[0].park(ctx, agent.Point{X: -2.5, Z: 82}); err != nil {
		return err
	}
	return players[1].park(ctx, agent.Point{X: 2.5, Z: 82})
}

func race(ctx context.Context, racers []*player, gunner *player, follow agent.Intent) error {
	world, err := gunner.World(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(world.Routes, func(r agent.Route) bool { return r.ID == follow.Route })
	if i < 0 {
		return fmt.Errorf("%s has no route %q", world.Name, follow.Route)
	}
	fmt.Printf("%s, %.0f m, %s\n", world.Routes[i].Label, world.Routes[i].Length, follow.Style)

	group, ctx := errgroup.WithContext(ctx)
	var finished atomic.Int32
	for _, racer := range racers {
		group.Go(func() error {
			defer finished.Add(1)
			return racer.drive(ctx, follow)
		})
	}
	group.Go(func() error {
		return gunner.shell(ctx, world.Skills[0], func() bool { return int(finished.Load()) == len(racers) })
	})
	return group.Wait()
}
