package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/homepage/dataset"
	"github.com/gleaner-project/gleaner/internal/labels"
	"github.com/gleaner-project/gleaner/internal/registry"
)

const moreLabelsAdvice = "Record more with gleaner label, of which about one in five is held out, or name a labelled folder with --web"

// heldOutFlags choose the labels that models are compared on, and how the models run.
type heldOutFlags struct {
	web, split string
	scoring    homepage.Config
}

func addHeldOutFlags(flags *pflag.FlagSet) *heldOutFlags {
	var f heldOutFlags
	flags.StringVar(&f.web, "web", "", "`folder` with pages.jsonl and SPLIT-*.warc.gz, to use in place of the library's held-out labels")
	flags.StringVar(&f.split, "split", "dev", "the `split` of that folder")
	addScoringFlags(flags, &f.scoring)
	return &f
}

func (f *heldOutFlags) examples(c modelsCall) ([]dataset.Example, error) {
	if f.web != "" {
		examples, err := dataset.ReadWeb(f.web, f.split)
		if err == nil && len(examples) == 0 {
			err = fmt.Errorf("%s has no labelled page in the split %q; name another with --split", f.web, f.split)
		}
		return examples, err
	}
	set, err := c.kafka.collect(c.Context(), labels.Query{Uses: []labels.Use{labels.HeldOut}}, c.ErrOrStderr())
	return set.HeldOut, err
}

func newModelsCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare [MODEL] MODEL",
		Short: "Score two models on held-out labels, and list the pages on which they disagree",
		Long:  "Score two models on held-out labels, and list the pages on which they disagree.\nOne model is compared with the one that serves.",
		Args:  cobra.RangeArgs(1, 2),
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	heldOut := addHeldOutFlags(cmd.Flags())
	return onLibrary(cmd, func(c modelsCall) error {
		names := append([]string{string(registry.Serving)}, c.args...)[len(c.args)-1:]
		var files [2]registry.File
		for i, name := range names {
			var err error
			if files[i], err = c.read(name); err != nil {
				return err
			}
			if !registry.IsPath(name) { // The built-in model, which the next release will not have, may be new to the registry.
				c.models.Remember(c.Context(), files[i])
			}
		}
		examples, err := heldOut.examples(c)
		if err != nil {
			return err
		}
		comparison, err := registry.Compare(files[0], files[1], examples, heldOut.scoring)
		switch {
		case err != nil:
			return err
		case len(examples) == 0:
			return errors.New("there are no held-out labels to compare on. " + moreLabelsAdvice)
		case *asJSON:
			return json.NewEncoder(c.OutOrStdout()).Encode(comparison)
		}
		defer c.PrintErrf("\nResult: %s.\n", comparison.Evidence())
		return errors.Join(printScores(c.OutOrStdout(), comparison), printDisagreements(c.OutOrStdout(), comparison))
	})
}

func newModelsPromoteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "promote MODEL",
		Short: "Make a model serve, unless it is worse on held-out labels",
		Long: `Make a model serve. Running classifiers switch to it without a restart.

It is refused if its F1 on the held-out labels is below that of the model that serves, or if there are too few labels
to tell. --force overrides both. A damaged file is always refused.`,
		Args: cobra.ExactArgs(1),
	}
	force := cmd.Flags().Bool("force", false, "promote it whatever the labels show")
	heldOut, by := addHeldOutFlags(cmd.Flags()), addByFlags(cmd.Flags())
	return onLibrary(cmd, func(c modelsCall) (err error) {
		promotion := registry.Promotion{By: *by, Scoring: heldOut.scoring, Force: *force}
		if promotion.Model, err = c.read(c.args[0]); err != nil {
			return err
		}
		if promotion.HeldOut, err = heldOut.examples(c); err != nil {
			return err
		}
		comparison, err := c.models.Promote(c.Context(), promotion)
		if comparison != nil && len(promotion.HeldOut) > 0 {
			_ = printScores(c.OutOrStdout(), comparison) // The exit status must tell of the promotion.
		}
		switch refused := errors.Is(err, registry.ErrRefused); {
		case refused && comparison.Enough():
			return fmt.Errorf("%w. See where with gleaner models compare, or promote it all the same with --force", err)
		case refused:
			return fmt.Errorf("%w. %s, or promote it untested with --force", err, moreLabelsAdvice)
		case err != nil:
			return err
		case comparison == nil:
			c.PrintErrf("%s serves already.\n", promotion.Model.Version)
		default:
			c.PrintErrf("Promoted: %s.\n%s serves from now on. %s", comparison.Evidence(), promotion.Model.Version, rescoreAdvice)
		}
		return nil
	})
}

func printScores(out io.Writer, comparison *registry.Comparison) error {
	rows := [][]string{{"VERSION", "THRESHOLD", "PRECISION", "RECALL", "F1", "PAGES"}}
	for _, m := range comparison.Models {
		rows = append(rows, []string{
			m.Version, fmt.Sprintf("%.3g", m.Threshold), fmt.Sprintf("%.3f (%d/%d)", m.Precision, m.Right, m.Predicted),
			fmt.Sprintf("%.3f (%d/%d)", m.Recall, m.Right, m.Homepages), fmt.Sprintf("%.3f", m.F1), fmt.Sprint(m.Pages),
		})
	}
	return printColumns(out, rows)
}

func printDisagreements(out io.Writer, comparison *registry.Comparison) error {
	pages := comparison.Disagreements
	if _, err := fmt.Fprintf(out, "\nThey disagree on %s.\n", english.Plural(len(pages), "page", "")); err != nil || len(pages) == 0 {
		return err
	}
	rows := [][]string{{comparison.Models[0].Version, comparison.Models[1].Version, "RIGHT", "LABEL", "URL"}}
	for _, d := range pages {
		rows = append(rows, []string{fmt.Sprintf("%.3f", d.Probability[0]), fmt.Sprintf("%.3f", d.Probability[1]), d.Right, string(d.Label), d.URL})
	}
	return printColumns(out, rows)
}
