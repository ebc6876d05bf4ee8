package accounts

import (
	"errors"
	"net/http"

	"github.com/wayfare/wayfare/journal"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

// Mount adds the sign-in routes of docs/protocol.md to a lobby.
func (g *Gate) Mount(l *lobby.Lobby) {
	for pattern, serve := range map[string]func(*http.Request) (any, error){
		"POST /account/sign-in":  g.serveSignIn,
		"POST /account/rooms":    g.serveRooms,
		"POST /account/sign-out": g.serveSignOut,
	} {
		l.Handle(pattern, func(r *http.Request) (answer any, err error) {
			err = l.Consult(r.Context(), func() (err error) {
				answer, err = serve(r)
				return err
			})
			return answer, err
		})
	}
}

type signIn struct {
	Token   string              `json:"token"`
	Account journal.AccountName `json:"account"`
}

func (g *Gate) serveSignIn(r *http.Request) (any, error) {
	var request struct {
		Key string `json:"key"`
	}
	if err := lobby.Decode(r, &request); err != nil {
		return nil, err
	}
	token := newSecret(tokenPrefix)
	switch err := g.config.Journal.SignIn(r.Context(), hashOf(request.Key), hashOf(token)); {
	case errors.Is(err, journal.ErrUnknown):
		return nil, lobby.Refuse(lobby.BadCredential, wrongKey)
	case err != nil:
		return nil, err
	}
	account, _, err := g.signedIn(r.Context(), token)
	return signIn{token, account.Name}, err
}

type openRooms struct {
	Account journal.AccountName `json:"account"`
	Rooms   []openRoom          `json:"rooms"`
}

type openRoom struct {
	Room     journal.RoomID `json:"room"`
	Title    string         `json:"title"`
	Traveler bool           `json:"traveler"`
}

func (g *Gate) serveRooms(r *http.Request) (any, error) {
	account, _, err := g.signedIn(r.Context(), lobby.Bearer(r))
	if err != nil {
		return nil, err
	}
	answer := openRooms{Account: account.Name, Rooms: []openRoom{}}
	for _, site := range g.openTo(&account) {
		answer.Rooms = append(answer.Rooms, openRoom{site.ID, site.Title, account.TravelerIn(site.ID) != ""})
	}
	return answer, nil
}

// serveSignOut can be repeated, and works for an account that is banned.
func (g *Gate) serveSignOut(r *http.Request) (any, error) {
	account, _, err := g.config.Journal.SignedIn(r.Context(), hashOf(lobby.Bearer(r)))
	switch {
	case errors.Is(err, journal.ErrUnknown):
		return struct{}{}, nil
	case err != nil:
		return nil, err
	}
	return struct{}{}, g.config.Journal.SignOut(r.Context(), account.Name, signedOut)
}
