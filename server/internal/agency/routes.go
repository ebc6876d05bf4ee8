package agency

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"

	"golang.org/x/time/rate"

	"github.com/wayfare/wayfare/server/agent"
	"github.com/wayfare/wayfare/server/internal/deputy"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

// New returns the handler of /agent and all below it. Checking origins is left to its caller.
func New(config Config) http.Handler {
	a := &agency{Config: config, joins: rate.NewLimiter(joinRate, joinBurst), posts: map[[sha256.Size]byte]*post{}}
	mux := http.NewServeMux()
	mux.Handle("POST /agent", route(a.serveJoin))
	mux.Handle("DELETE /agent", a.forAgent(leave))
	mux.Handle("GET /agent/world", a.forAgent(world))
	mux.Handle("GET /agent/observation", a.forAgent(observe))
	mux.Handle("POST /agent/intent", a.forAgent(intend))
	return mux
}

func (a *agency) serveJoin(ctx context.Context, r *http.Request) (any, error) {
	if _, err := credentialOf(r); err != nil {
		return nil, err
	}
	var request lobby.Request
	switch err := decode(r, &request); {
	case err != nil:
		return nil, err
	case !a.joins.Allow():
		return nil, refuse(http.StatusTooManyRequests, "this server takes at most %d joins a second", joinRate)
	}
	credential, err := a.join(ctx, a.Lobby.CallerOf(r), request)
	return map[string]string{"credential": credential}, err
}

// forAgent finds the agent whose request it is, and keeps it to its rate.
func (a *agency) forAgent(serve func(context.Context, *post, *http.Request) (any, error)) route {
	return func(ctx context.Context, r *http.Request) (any, error) {
		credential, err := credentialOf(r)
		if err != nil {
			return nil, err
		}
		switch p := a.find(credential); {
		case p == nil:
			return nil, refuse(http.StatusUnauthorized, `no agent is playing with that credential; POST /agent, and send its answer as "Authorization: Bearer CREDENTIAL"`)
		case !p.limiter.Allow():
			return nil, refuse(http.StatusTooManyRequests, "an agent can make at most %d requests a second", requestRate)
		default:
			return serve(ctx, p, r)
		}
	}
}

func world(ctx context.Context, p *post, _ *http.Request) (any, error) {
	var w agent.World
	err := p.await(ctx, func(d *deputy.Deputy) bool {
		var err error
		w, err = d.World()
		return err == nil
	})
	return w, err
}

func observe(ctx context.Context, p *post, _ *http.Request) (any, error) {
	var o agent.Observation
	err := p.await(ctx, func(d *deputy.Deputy) (ok bool) {
		o, ok = d.Observe()
		return ok
	})
	return o, err
}

func intend(ctx context.Context, p *post, r *http.Request) (any, error) {
	var intent agent.Intent
	if err := decode(r, &intent); err != nil {
		return nil, err
	}
	var number uint64
	var refusal error
	err := p.await(ctx, func(d *deputy.Deputy) bool {
		number, refusal = d.Intend(intent, p.now())
		return true
	})
	switch {
	case errors.Is(refusal, deputy.ErrNoRoom):
		err = refuse(http.StatusConflict, "%v", refusal)
	case refusal != nil:
		err = refuse(http.StatusBadRequest, "%v", refusal)
	}
	return map[string]uint64{"intents": number}, err
}

// leave brakes first, as a vehicle with nobody at its controls only coasts.
func leave(ctx context.Context, p *post, _ *http.Request) (any, error) {
	// It leaves whether or not it has stopped in time, and may have left already.
	_ = p.await(ctx, func(d *deputy.Deputy) bool {
		_, err := d.Intend(agent.Intent{Do: agent.Stop}, p.now())
		return err != nil || !d.Moving()
	})
	p.end("The agent has left.")
	<-p.gone
	return nil, nil
}
