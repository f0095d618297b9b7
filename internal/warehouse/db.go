// Package warehouse is Gleaner's ClickHouse database, embedded or not: its schema, inserts and queries.
package warehouse

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
)

const dialTimeout = 10 * time.Second

// DB is a pool of connections to one database. It is safe for concurrent use.
type DB struct {
	conn driver.Conn
}

// Open connects to the DSN's database, which it creates if it is missing.
func Open(ctx context.Context, dsn string) (*DB, error) {
	options, err := parseDSN(dsn)
	if err != nil {
		return nil, err
	}
	conn, err := connect(ctx, options)
	if hasCode(err, codeUnknownDatabase) {
		if err := createDatabase(ctx, options); err != nil {
			return nil, err
		}
		conn, err = connect(ctx, options)
	}
	if err != nil {
		return nil, err
	}
	return &DB{conn: conn}, nil
}

// OpenExisting is Open for a reader, and creates nothing.
func OpenExisting(ctx context.Context, dsn string) (*DB, error) {
	options, err := parseDSN(dsn)
	if err != nil {
		return nil, err
	}
	conn, err := connect(ctx, options)
	if err != nil {
		return nil, err
	}
	return &DB{conn: conn}, nil
}

// Close closes the connections.
func (db *DB) Close() error { return db.conn.Close() }

func parseDSN(dsn string) (clickhouse.Options, error) {
	const form = "write it as clickhouse://USER:PASSWORD@HOST:9000/DATABASE or http://USER:PASSWORD@HOST:8123/DATABASE, " +
		"with any punctuation in the password percent-encoded"
	scheme, _, _ := strings.Cut(dsn, "://")
	switch scheme {
	case "clickhouse", "tcp", "http":
	case "https":
		// The driver wants to be told twice.
		if !strings.Contains(dsn, "secure") {
			dsn = withParameter(dsn, "secure=true")
		}
	default:
		return clickhouse.Options{}, errors.New("bad ClickHouse DSN: " + form)
	}
	options, err := clickhouse.ParseDSN(dsn)
	if err != nil {
		return clickhouse.Options{}, fmt.Errorf("bad ClickHouse DSN (%w): %s", err, form)
	}
	if options.DialTimeout == 0 {
		options.DialTimeout = dialTimeout
	}
	return *options, nil
}

func withParameter(dsn, parameter string) string {
	if strings.Contains(dsn, "?") {
		return dsn + "&" + parameter
	}
	return dsn + "?" + parameter
}

func connect(ctx context.Context, options clickhouse.Options) (driver.Conn, error) {
	conn, err := clickhouse.Open(&options)
	if err != nil {
		return nil, err
	}
	// Unlike a ping, a query shows that the database exists.
	if err := conn.Exec(ctx, "SELECT 1 FORMAT Null"); err != nil {
		return nil, errors.Join(explainConnect(explain(err), options), conn.Close())
	}
	return conn, nil
}

func explainConnect(err error, options clickhouse.Options) error {
	addresses := strings.Join(options.Addr, ", ")
	switch {
	case hasCode(err, codeAuthenticationFailed, codeRequiredPassword):
		return fmt.Errorf("ClickHouse at %s refused the user %q; check the user and password in the DSN: %w", addresses, options.Auth.Username, err)
	case errors.Is(err, ErrUnavailable):
		return fmt.Errorf("cannot reach ClickHouse at %s; check that it runs there, and serves the %s protocol on that port: %w", addresses, options.Protocol, err)
	default:
		return fmt.Errorf("ClickHouse at %s: %w", addresses, err)
	}
}

func createDatabase(ctx context.Context, options clickhouse.Options) error {
	name := options.Auth.Database
	options.Auth.Database = ""
	conn, err := connect(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if err := conn.Exec(ctx, "CREATE DATABASE IF NOT EXISTS {name:Identifier}", clickhouse.Named("name", name)); err != nil {
		return fmt.Errorf("cannot create the ClickHouse database %q; create it, or grant CREATE DATABASE: %w", name, explain(err))
	}
	return nil
}
