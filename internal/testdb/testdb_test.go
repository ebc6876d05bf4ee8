package testdb_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/wayfare/wayfare/internal/testdb"
)

func TestEachDatabaseIsFreshDurableAndDropped(t *testing.T) {
	var urls []string
	for _, name := range []string{"first", "second"} {
		t.Run(name, func(t *testing.T) {
			url := testdb.URL(t)
			urls = append(urls, url)
			conn, err := pgx.Connect(t.Context(), url)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = conn.Close(t.Context()) }()
			if _, err := conn.Exec(t.Context(), "CREATE TABLE only_once ()"); err != nil {
				t.Error(err)
			}
			var fsync string
			if err := conn.QueryRow(t.Context(), "SHOW fsync").Scan(&fsync); err != nil || fsync != "on" {
				t.Errorf("fsync is %q, error %v", fsync, err)
			}
		})
	}
	for _, url := range urls {
		if _, err := pgx.Connect(t.Context(), url); err == nil {
			t.Errorf("%s outlived its test", url)
		}
	}
}
