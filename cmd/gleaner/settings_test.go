package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// parseRun reads the settings of a run with the given file, and does not start it.
func parseRun(t *testing.T, file string, args ...string) (*runFlags, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "gleaner.yaml")
	if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	var flags runFlags
	probe := &cobra.Command{Use: "probe", Run: func(*cobra.Command, []string) {}}
	addRunFlags(probe.Flags(), &flags)
	root := newRootCommand()
	root.AddCommand(probe)
	root.SetArgs(append([]string{"probe", "--config", path}, args...))
	return &flags, root.Execute()
}

func TestAFlagBeatsAVariableWhichBeatsTheFile(t *testing.T) {
	t.Setenv("GLEANER_MAX_DEPTH", "5")
	t.Setenv("GLEANER_MAX_PAGES", "6")
	flags, err := parseRun(t, "\ufeffmax-depth: 1\r\nmax-pages: 2\r\nRevisit_After: 1.5d\r\nuntil-idle: yes\r\n"+
		"seeds: [a.txt, 'b, c.txt']\r\nnames: d.txt\r\ncontact:\r\nformat: CSV\r\nkafka-password: 0123\r\n", "--max-pages", "7")
	if err != nil {
		t.Fatal(err)
	}
	crawl := flags.frontier
	if crawl.MaxDepth != 5 || crawl.MaxPages != 7 || crawl.RevisitAfter != 36*time.Hour || !flags.untilIdle || flags.contact != "" ||
		!slices.Equal(flags.inputs.Seeds, []string{"a.txt", "b, c.txt"}) || !slices.Equal(flags.inputs.Names, []string{"d.txt"}) ||
		flags.services.kafka.Password != "0123" {
		t.Errorf("settings are %+v", flags)
	}
}

func TestBadSettingsNameTheirLineAndCause(t *testing.T) {
	for file, want := range map[string]string{
		"contact: a\nhost-dealy: 2s": "line 2: there is no flag --host-dealy",
		"host-delay: 2":              "with its unit",
		"host-delay: -2s":            "at least",
		"max-pages: 0":               "from 1 to",
		"max-pdf-size: large":        "give a size",
		"contact: [a, b]":            "one plain value",
		"force: true":                "must be typed",
		"just words":                 "expected lines such as",
	} {
		if _, err := parseRun(t, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", file, err, want)
		}
	}
}

func TestASettingForTrainMisleadsNoOtherCommand(t *testing.T) {
	t.Setenv("GLEANER_OUT", "homepage.model")
	t.Setenv("GLEANER_WEB", "data/web")
	t.Setenv("GLEANER_FORCE", "true")
	for command, want := range map[string][]string{
		"train": {"out", "web"}, "train publications": {"web"}, "evaluate": {"web"}, "replay": nil, "audit": nil, "models promote": nil,
	} {
		cmd, _, err := newRootCommand().Find(strings.Fields(command))
		if err != nil || applySettings(cmd, new("")) != nil {
			t.Fatal(command, err)
		}
		var set []string
		cmd.Flags().Visit(func(flag *pflag.Flag) { set = append(set, flag.Name) })
		if slices.Sort(set); !slices.Equal(set, want) {
			t.Errorf("%s takes %q, want %q", command, set, want)
		}
	}
}
