package warehouse

import (
	"errors"
	"io/fs"
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"github.com/gleaner-project/gleaner/internal/chdb"
	"github.com/gleaner-project/gleaner/internal/chdb/chdbtest"
	schema "github.com/gleaner-project/gleaner/schemas/clickhouse"
)

func TestMain(m *testing.M) {
	chdb.ServeIfEngine()
	os.Exit(m.Run())
}

// writerDSNs name a database over each protocol.
func writerDSNs(access chdb.Access, database string) map[string]string {
	native := strings.TrimSuffix(access.WriterDSN, "gleaner") + database
	return map[string]string{
		"native": native,
		"http":   strings.NewReplacer("clickhouse://", "http://", access.NativeAddress, access.HTTPAddress).Replace(native),
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got %v, want an error with %q", err, part)
	}
}

func open(t testing.TB, dsn string) *DB {
	t.Helper()
	db, err := Open(t.Context(), dsn)
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func text(t *testing.T, db *DB, query string) string {
	t.Helper()
	var result string
	check(t, db.conn.QueryRow(t.Context(), query).Scan(&result))
	return result
}

func definitions(t *testing.T, db *DB) string {
	t.Helper()
	return text(t, db, `SELECT toString(arraySort(groupArray(replaceAll(create_table_query, database || '.', ''))))
		FROM system.tables WHERE database = currentDatabase()`)
}

func TestCopiesSetUpOneDatabaseAtOnce(t *testing.T) {
	access := chdbtest.Start(t).Access()
	for _, protocol := range []string{"native", "http"} {
		dsn := writerDSNs(access, "new-"+protocol)[protocol]
		var copies errgroup.Group
		ids := make([]string, 4)
		for i := range ids {
			copies.Go(func() error {
				db, err := Open(t.Context(), dsn)
				if err != nil {
					return err
				}
				if err = db.Migrate(t.Context()); err == nil {
					ids[i], err = db.ID(t.Context())
				}
				return errors.Join(err, db.Close())
			})
		}
		check(t, copies.Wait())
		if ids[0] == "" || strings.Join(ids, "") != strings.Repeat(ids[0], len(ids)) {
			t.Errorf("%s: the copies' ids are %q", protocol, ids)
		}

		check(t, open(t, dsn).conn.Exec(t.Context(), "DROP DATABASE `new-"+protocol+"` SYNC"))
		db := open(t, dsn)
		check(t, db.Migrate(t.Context()))
		if id, err := db.ID(t.Context()); err != nil || id == ids[0] {
			t.Errorf("%s: a new database has the id %q (%v), and the old had %q", protocol, id, err, ids[0])
		}
	}
}

func TestMigrate(t *testing.T) {
	access := chdbtest.Start(t).Access()
	db := open(t, access.WriterDSN)
	check(t, db.Migrate(t.Context()))
	want := definitions(t, db)

	t.Run("a rerun applies nothing", func(t *testing.T) {
		check(t, db.conn.Exec(t.Context(), "DROP VIEW yield"))
		check(t, db.Migrate(t.Context()))
		if strings.Contains(definitions(t, db), "VIEW yield") {
			t.Error("a migration ran again")
		}
	})

	t.Run("goes on from any statement", func(t *testing.T) {
		db := open(t, writerDSNs(access, "interrupted")["native"])
		names, err := fs.Glob(schema.Migrations, "*.sql")
		check(t, err)
		files := fstest.MapFS{}
		for _, name := range names {
			script, err := schema.Migrations.ReadFile(name)
			check(t, err)
			cut := ""
			for statement := range strings.SplitSeq(strings.TrimSpace(string(script))+"\n", ";\n") {
				files[name] = &fstest.MapFile{Data: []byte(cut + "SELECT throwIf(1, 'killed');")}
				wantError(t, db.migrate(t.Context(), files), name+": killed")
				cut += statement + ";\n"
			}
			files[name].Data = script
		}
		check(t, db.Migrate(t.Context()))
		if got := definitions(t, db); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})

	t.Run("every public view and column has a comment", func(t *testing.T) {
		const public = "database = currentDatabase() AND table NOT LIKE 'base%' AND comment = ''"
		if bare := text(t, db, `SELECT arrayStringConcat(groupArray(name), ' ') FROM (
			SELECT name FROM system.tables WHERE `+public+` UNION ALL SELECT name FROM system.columns WHERE `+public+`)`); bare != "" {
			t.Errorf("these have none: %s", bare)
		}
	})

	t.Run("refuses a newer schema", func(t *testing.T) {
		check(t, db.conn.Exec(t.Context(), "INSERT INTO base_migrations (version) VALUES (9999)"))
		wantError(t, db.Migrate(t.Context()), "upgrade gleaner")
	})
}

func TestOpenOverTLS(t *testing.T) {
	access := chdbtest.Start(t).Access()
	front := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: access.HTTPAddress}))
	defer front.Close()
	dsn := strings.NewReplacer("http://", "https://", access.HTTPAddress, front.Listener.Addr().String()).Replace(access.AnalystHTTPDSN)

	_, err := Open(t.Context(), dsn)
	wantError(t, err, "certificate")
	if user := text(t, open(t, dsn+"?skip_verify=true"), "SELECT currentUser()"); user != access.AnalystUser {
		t.Errorf("logged in as %q", user)
	}
}

func TestOpenSaysWhatToDoAndKeepsThePassword(t *testing.T) {
	access := chdbtest.Start(t).Access()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, listener.Close())
	closed := listener.Addr().String()

	for dsn, want := range map[string]string{
		"clickhouse://u:hunter2@" + closed:                    "cannot reach ClickHouse at " + closed,
		"http://u:hunter2@" + closed:                          "cannot reach ClickHouse at " + closed,
		"https://" + closed + "?username=u&password=hunter2":  "cannot reach ClickHouse at " + closed,
		"clickhouse://u:hunter2@" + access.HTTPAddress:        "serves the native protocol",
		"http://u:hunter2@" + access.NativeAddress:            "serves the http protocol",
		"clickhouse://writer:hunter2@" + access.NativeAddress: "check the user and password",
		"http://writer:hunter2@" + access.HTTPAddress:         "check the user and password",
		"u:hunter2@" + closed:                                 "write it as clickhouse://",
		"clickhouse://u:hunter2%zz@" + closed:                 "percent-encoded",
		access.AnalystDSN + "_other":                          "grant CREATE DATABASE",
	} {
		_, err := Open(t.Context(), dsn)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %q and no password", dsn, err, want)
		}
	}
}
