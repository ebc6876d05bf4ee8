package game

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/wayfare/wayfare/server/internal/plug"
)

func init() { plug.Open = func(game any) (plug.Game, error) { return game.(*Game).open() } }

// open checks a game, and puts it in the server's terms.
func (g *Game) open() (plug.Game, error) {
	if g == nil {
		return plug.Game{}, nil
	}
	if err := errors.Join(g.Rules.Err(), g.checkMessages(), g.checkSystems(), g.checkSkills(), g.checkRoutes()); err != nil {
		return plug.Game{}, fmt.Errorf("this binary's game is not valid: %w", err)
	}
	opened := plug.Game{Rules: g.Rules, Maker: g.newRun, Skills: g.skillsOf, Routes: g.mount}
	for _, w := range g.Worlds {
		opened.Worlds = append(opened.Worlds, w.source)
	}
	if g.SignIn != nil {
		opened.SignIn = func(ctx context.Context, token string) (id, name string, err error) {
			person, err := g.SignIn(ctx, token)
			return person.ID, person.Name, err
		}
	}
	return opened, nil
}

// names are those of one kind of thing, which must be well formed and differ.
type names map[string]bool

var nameForm = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

func (n names) claim(kind, name string, hasCode bool) error {
	taken := n[name]
	switch n[name] = true; {
	case !nameForm.MatchString(name):
		return fmt.Errorf(`a %s is named %q; allowed: 1 to 64 ASCII letters, digits, "-" and "_"`, kind, name)
	case taken:
		return fmt.Errorf("there is more than one %s %q", kind, name)
	case !hasCode:
		return fmt.Errorf("the %s %q has no function", kind, name)
	}
	return nil
}

func (g *Game) checkSystems() (err error) {
	taken := names{}
	for _, s := range g.Systems {
		err = errors.Join(err, taken.claim("system", s.Name, s.Run != nil))
	}
	return err
}

func (g *Game) checkSkills() (err error) {
	taken := names{}
	for _, s := range g.Skills {
		if err = errors.Join(err, taken.claim("skill", s.ID, s.Use != nil)); !(s.Range >= 0 && s.Range <= maxRange) {
			err = errors.Join(err, fmt.Errorf("the skill %q has a range of %v m; allowed: up to %d", s.ID, s.Range, maxRange))
		}
		if s.Cooldown < 0 || s.Cooldown > maxCooldown {
			err = errors.Join(err, fmt.Errorf("the skill %q has a cooldown of %v; allowed: 0 to %v", s.ID, s.Cooldown, maxCooldown))
		}
	}
	return err
}
