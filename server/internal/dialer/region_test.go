package dialer

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/wayfare/wayfare/internal/transport"
	"github.com/wayfare/wayfare/server/internal/lobby"
)

type answering func(*http.Request) (status int, body string)

func (answer answering) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	status, body := answer(r)
	w.WriteHeader(status)
	w.Body.WriteString(body)
	return w.Result(), r.Context().Err()
}

func TestASearchGoesOnAskingLiveNodesWhileOneHangsAndEndsAtAFinalRefusal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, asked := time.Now(), make(chan string, 16)
		region := NewRegion(&http.Client{Transport: answering(func(r *http.Request) (int, string) {
			asked <- fmt.Sprint(time.Since(began), " ", r.Host)
			switch {
			case r.Host == "frozen":
				<-r.Context().Done()
			case time.Since(began) > time.Second:
				return http.StatusForbidden, `{"error": "Banned.", "code": "forbidden"}`
			}
			return http.StatusServiceUnavailable, `{"error": "Soon.", "code": "unavailable", "retry": true, "nodes": ["http://frozen", "http://home"]}`
		})}, "http://home/?region=west&room=court:1")
		results, stop := region.Visitor("", lobby.Request{}).Search(t.Context(), transport.Auto)
		defer stop()
		var result Result
		for !result.Final {
			result = <-results
		}
		var got []string
		for len(asked) > 0 {
			got = append(got, <-asked)
		}
		if want := []string{"0s home", "200ms frozen", "700ms home", "900ms home", "1.1s home"}; !slices.Equal(got, want) || result.Err.Error() != "Banned." {
			t.Errorf("asked %q, and got %v", got, result.Err)
		}
	})
}

func TestWhatIsNoLobbyIsNamed(t *testing.T) {
	for _, status := range []int{http.StatusOK, http.StatusNotFound} {
		region := NewRegion(&http.Client{Transport: answering(func(*http.Request) (int, string) { return status, "<html>" })}, "http://home")
		if _, err := region.Enter(t.Context(), region.Home(), "", lobby.Request{}); err == nil || !strings.Contains(err.Error(), "is it a Wayfare server?") {
			t.Errorf("%d: got %v", status, err)
		}
	}
}

func TestOnlySoManyNodesAreRememberedAndHomeAlways(t *testing.T) {
	region := NewRegion(nil, "http://home")
	region.Doubt(region.Home())
	for i := range 2 * maxNodes {
		region.learn([]string{fmt.Sprint("http://", i)})
	}
	if len(region.nodes) != maxNodes || region.index(region.Home()) != 0 || region.index(fmt.Sprint("http://", 2*maxNodes-1)) < 0 {
		t.Errorf("got %v", region.nodes)
	}
}
