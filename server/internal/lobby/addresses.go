package lobby

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/wayfare/wayfare/internal/transport"
)

// DefaultPerAddress lets a full room behind one NAT hold two connections each, as players do while they redial.
const DefaultPerAddress = 512

const (
	// For each connection that an address may have, it may make so many requests, at once and then a second.
	requestBurst, requestRate = 8, 0.5
	// For each, it may hold so many on TCP and on QUIC, playing or not: a player who has two also
	// has the six by which a browser loads a page over HTTP/1.1. Even the lowest limit lets a few pages load.
	socketsPerConnection, leastSockets = 4, 32
	// It may start a journey for each at once, and as many again in this time.
	journeyRefill = 4 * time.Minute
	// Wrong passphrases, at once and then a second.
	guessBurst, guessRate = 60, 0.5

	// maxAddresses is how many are remembered. It is above the connections that a node takes.
	maxAddresses = 1 << 16
	// evictionSample is how many are compared when one must be forgotten.
	evictionSample = 8
)

// addresses keeps each address to its limits.
type addresses struct {
	perAddress int

	mu    sync.Mutex
	known map[netip.Addr]*allowance
}

type allowance struct {
	requests, journeys, guesses *rate.Limiter
	connections                 int
	used                        time.Time
}

func newAddresses(perAddress int) *addresses {
	return &addresses{perAddress: cmp.Or(perAddress, DefaultPerAddress), known: map[netip.Addr]*allowance{}}
}

// allows reports what judge says of an address's allowance.
func (a *addresses) allows(address netip.Addr, judge func(*allowance) bool) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	found := a.known[address]
	if found == nil {
		if len(a.known) >= maxAddresses {
			a.forgetOne()
		}
		n := float64(a.perAddress)
		found = &allowance{
			requests: rate.NewLimiter(rate.Limit(n*requestRate), a.perAddress*requestBurst),
			journeys: rate.NewLimiter(rate.Limit(n/journeyRefill.Seconds()), a.perAddress),
			guesses:  rate.NewLimiter(guessRate, guessBurst),
		}
		a.known[address] = found
	}
	found.used = time.Now()
	return judge(found)
}

// forgetOne drops the longest unused of a few that have no connections. A map's order makes them a random few.
func (a *addresses) forgetOne() {
	var oldest netip.Addr
	sampled := 0
	for address, candidate := range a.known {
		if candidate.connections > 0 {
			continue
		}
		if sampled++; sampled == 1 || candidate.used.Before(a.known[oldest].used) {
			oldest = address
		}
		if sampled == evictionSample {
			break
		}
	}
	delete(a.known, oldest)
}

func (a *addresses) request(address netip.Addr) error {
	if address.IsValid() && !a.allows(address, func(w *allowance) bool { return w.requests.Allow() }) {
		return Refuse(TooOften, "Your address is asking too often: try again in a moment.")
	}
	return nil
}

// beginJourney counts a new traveler, unless refund is called.
func (a *addresses) beginJourney(address netip.Addr) (refund func(), err error) {
	if !address.IsValid() {
		return func() {}, nil
	}
	var journeys *rate.Limiter
	if !a.allows(address, func(w *allowance) bool { journeys = w.journeys; return journeys.Allow() }) {
		return nil, Refuse(TooOften, "Your address has started too many journeys: try again in a moment."+perAddressRemedy)
	}
	return func() { journeys.AllowN(time.Now(), -1) }, nil
}

// guess counts a wrong passphrase, from this machine too. Once an address has had too many, it
// is not told of a right one either, or it could go on guessing.
func (a *addresses) guess(address netip.Addr, right bool) error {
	if !a.allows(address, func(w *allowance) bool { return right && w.guesses.Tokens() >= 1 || !right && w.guesses.Allow() }) {
		return Refuse(TooOften, "Your address has tried too many passphrases: try again in a moment.")
	}
	return nil
}

const perAddressRemedy = " The operator can raise --max-per-address."

func (a *addresses) crowded() error {
	return Refuse(TooOften, fmt.Sprintf("Your address has %d connections already.", a.perAddress)+perAddressRemedy)
}

// mayConnect lets the lobby say what a browser would not hear from a refused connection.
func (a *addresses) mayConnect(address netip.Addr) error {
	if address.IsValid() && !a.allows(address, func(w *allowance) bool { return w.connections < a.perAddress }) {
		return a.crowded()
	}
	return nil
}

// Connect counts a connection against its address, until leave is called.
func (l *Lobby) Connect(address netip.Addr) (leave func(), err error) {
	a := l.addresses
	if err := a.request(address); err != nil || !address.IsValid() {
		return func() {}, err
	}
	change := func(by int) bool {
		return a.allows(address, func(w *allowance) bool {
			if w.connections+by > a.perAddress {
				return false
			}
			w.connections += by
			return true
		})
	}
	if !change(1) {
		return nil, a.crowded()
	}
	return func() { change(-1) }, nil
}

// Share returns what an address may hold of the server's connections, whether or not they reach the [Lobby.Gate].
func (l *Lobby) Share() transport.Share {
	return transport.Share{Connections: max(leastSockets, socketsPerConnection*l.addresses.perAddress), Holder: l.holderOf}
}

// Gate wraps the handler of players' connections in their address's limits.
func (l *Lobby) Gate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		leave, err := l.Connect(l.addressOf(r))
		if err != nil {
			http.Error(w, err.Error(), http.StatusTooManyRequests)
			return
		}
		defer leave()
		next.ServeHTTP(w, r)
	})
}
