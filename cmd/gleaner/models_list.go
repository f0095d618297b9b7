package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/gleaner-project/gleaner/internal/registry"
	"github.com/gleaner-project/gleaner/schemas"
)

const minuteInUTC = "2006-01-02 15:04Z"

func newModelsListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the versions, oldest first, with their roles", Args: cobra.ExactArgs(0)}
	asJSON := cmd.Flags().Bool("json", false, "print JSON Lines")
	return onLibrary(cmd, func(c modelsCall) error {
		versions, err := c.models.List(c.Context())
		if err != nil {
			return err
		}
		header := []string{"VERSION", "ROLE", "ADDED", "BY", "THRESHOLD", "TRAINED ON", "NOTE"}
		return printList(c.OutOrStdout(), *asJSON, versions, header, func(v registry.Version) []string {
			var added string
			if !v.AddedAt.IsZero() {
				added = v.AddedAt.Format(minuteInUTC)
			}
			if v.BuiltIn {
				v.Note = "built in"
			}
			return []string{v.Version, string(v.Role), added, v.Author, fmt.Sprintf("%.3g", v.Threshold), v.TrainedOn, v.Note}
		})
	})
}

func newModelsShowCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show MODEL", Short: "Check a model's file, and print how it was made, as JSON", Args: cobra.ExactArgs(1)}
	return onLibrary(cmd, func(c modelsCall) error {
		file, err := c.read(c.args[0])
		if err != nil {
			return err
		}
		state, err := c.models.State(c.Context())
		if err != nil {
			return err
		}
		out := json.NewEncoder(c.OutOrStdout())
		out.SetIndent("", "  ")
		return out.Encode(state.Describe(file))
	})
}

func newModelsHistoryCommand() *cobra.Command {
	type step struct {
		At       time.Time `json:"happened_at"`
		Action   string    `json:"action"`
		Version  string    `json:"version"`
		Author   string    `json:"author"`
		Forced   bool      `json:"forced"`
		Evidence string    `json:"evidence"`
		Note     string    `json:"note"`
	}
	cmd := &cobra.Command{Use: "history", Short: "List every change to the models, oldest first", Args: cobra.ExactArgs(0)}
	asJSON := cmd.Flags().Bool("json", false, "print JSON Lines")
	return onLibrary(cmd, func(c modelsCall) error {
		state, err := c.models.State(c.Context())
		if err != nil {
			return err
		}
		var steps []step
		for _, e := range state.Events {
			steps = append(steps, step{e.GetHappenedAt().AsTime(), actionName(e), e.GetVersion(), e.GetAuthor(), e.GetForced(), e.GetEvidence(), e.GetNote()})
		}
		header := []string{"WHEN", "ACTION", "VERSION", "BY", "NOTE", "EVIDENCE"}
		return printList(c.OutOrStdout(), *asJSON, steps, header, func(s step) []string {
			if s.Forced {
				s.Action += " (forced)"
			}
			return []string{s.At.Format(minuteInUTC), s.Action, s.Version, s.Author, s.Note, s.Evidence}
		})
	})
}

// actionName spells an action as the view models does.
func actionName(event *schemas.ModelEvent) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimPrefix(event.GetAction().String(), "ACTION_")), "_", "-")
}

func printList[T any](out io.Writer, asJSON bool, items []T, header []string, cells func(T) []string) error {
	if !asJSON {
		rows := [][]string{header}
		for _, item := range items {
			rows = append(rows, cells(item))
		}
		return printColumns(out, rows)
	}
	for _, item := range items {
		if err := json.NewEncoder(out).Encode(item); err != nil {
			return err
		}
	}
	return nil
}

// printColumns aligns rows. A cell stays one line of text, whoever wrote it.
func printColumns(out io.Writer, rows [][]string) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cmp.Or(strings.Join(strings.FieldsFunc(cell, unicode.IsControl), " "), "-")
		}
		if _, err := fmt.Fprintln(table, strings.Join(cells, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}
