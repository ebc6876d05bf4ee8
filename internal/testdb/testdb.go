// Package testdb gives tests empty databases on a real, throwaway PostgreSQL.
package testdb

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/wayfare/wayfare/internal/testdb/internal/cluster"
)

// own is this process's server. It is never stopped here: it goes when the process does.
var own = sync.OnceValues(cluster.Start)

// URL creates an empty database, drops it when the test ends, and returns its
// URL. It uses the server in WAYFARE_TEST_DATABASE if that is set, and otherwise
// starts one. If PostgreSQL is missing, the test fails and says what to install.
func URL(t testing.TB) string {
	t.Helper()
	server := os.Getenv(cluster.Variable)
	if server == "" {
		started, err := own()
		if err != nil {
			t.Fatal(err)
		}
		server = started.URL
	}
	database, err := cluster.CreateDatabase(t.Context(), server)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := database.Drop(context.WithoutCancel(t.Context())); err != nil {
			t.Error(err)
		}
	})
	return database.URL
}
