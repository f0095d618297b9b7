package streams

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl"
	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"
)

// Config says how to reach a Kafka cluster and how to lay out topics on it.
type Config struct {
	Brokers []string
	// TLS is implied by any of the three files.
	TLS                       bool
	CAFile, CertFile, KeyFile string
	// SASL is used when User is set. Mechanism is plain, scram-sha-256 or scram-sha-512.
	User, Password, Mechanism string
	// Prefix goes before every topic and group name.
	Prefix string
	// Partitions and Replicas apply to topics that do not exist yet. Zero replicas means the broker's default.
	Partitions, Replicas int
}

// DefaultConfig has no brokers.
func DefaultConfig() Config {
	return Config{Mechanism: "scram-sha-512", Partitions: 12}
}

func (c Config) clientOptions() ([]kgo.Opt, error) {
	tlsConfig, mechanism, err := c.security()
	if err != nil {
		return nil, err
	}
	options := []kgo.Opt{kgo.SeedBrokers(c.Brokers...), kgo.ClientID("gleaner"), kgo.DisableClientMetrics()}
	if tlsConfig != nil {
		options = append(options, kgo.DialTLSConfig(tlsConfig))
	}
	if mechanism != nil {
		options = append(options, kgo.SASL(mechanism))
	}
	return options, nil
}

// security returns nil for what is not in use.
func (c Config) security() (tlsConfig *tls.Config, mechanism sasl.Mechanism, err error) {
	if c.TLS || c.CAFile != "" || c.CertFile != "" || c.KeyFile != "" {
		tlsConfig, err = c.tlsConfig()
	}
	if err == nil && c.User != "" {
		mechanism, err = c.saslMechanism()
	}
	return tlsConfig, mechanism, err
}

func (c Config) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if c.CAFile != "" {
		pem, err := os.ReadFile(c.CAFile)
		if err != nil {
			return nil, fmt.Errorf("reading Kafka's CA file: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s holds no PEM certificate", c.CAFile)
		}
	}
	if c.CertFile != "" || c.KeyFile != "" {
		pair, err := tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("reading the Kafka client certificate and key: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

func (c Config) saslMechanism() (sasl.Mechanism, error) {
	switch strings.ToLower(c.Mechanism) {
	case "plain":
		return plain.Auth{User: c.User, Pass: c.Password}.AsMechanism(), nil
	case "scram-sha-256":
		return scram.Auth{User: c.User, Pass: c.Password}.AsSha256Mechanism(), nil
	case "scram-sha-512":
		return scram.Auth{User: c.User, Pass: c.Password}.AsSha512Mechanism(), nil
	default:
		return nil, errors.New("the SASL mechanism must be plain, scram-sha-256 or scram-sha-512")
	}
}
