package main

import (
	"time"

	"github.com/spf13/pflag"

	"github.com/gleaner-project/gleaner/internal/homepage"
	"github.com/gleaner-project/gleaner/internal/pdftext"
	"github.com/gleaner-project/gleaner/internal/reading"
)

func addClassifierFlags(flags *pflag.FlagSet, config *homepage.Config) {
	flags.StringVar(&config.Model, "model", "", "homepage model `file` from gleaner train (default: the built-in one)")
	addScoringFlags(flags, config)
}

func addScoringFlags(flags *pflag.FlagSet, config *homepage.Config) {
	flags.StringVar(&config.Backend, "backend", "auto", "where the model runs: auto, cpu, xla, xla:cpu, xla:cuda or xla:PLUGIN_FILE")
	flags.Float64Var(&config.Threshold, "threshold", 0, "probability from which a page is a homepage (default: the model's own)")
}

func addReadingFlags(flags *pflag.FlagSet, config *reading.Config) {
	flags.StringVar(&config.ProfileModel, "profile-model", "", "`file` from gleaner train profiles (default: the built-in model)")
	flags.StringVar(&config.PublicationsModel, "publications-model", "", "`file` from gleaner train publications (default: the built-in model)")
	flags.StringVar(&config.CitationModel, "citation-model", "", "`file` from gleaner train citations (default: the built-in model)")
	flags.StringArrayVar(&config.Institutions, "institutions", nil, "`file` of institutions and their domains; can be repeated")
	flags.BoolVar(&config.Pronouns, "pronouns", false, "record the pronouns that a page uses for its owner")
}

func addPDFFlags(flags *pflag.FlagSet, config *pdftext.Config) {
	flags.Var(count(&config.Workers, 1, 1024), "pdf-workers", "PDFs read at once")
	flags.Var(duration(&config.Timeout, time.Millisecond), "pdf-timeout", "time allowed for reading one PDF")
	flags.Var(size(&config.MemoryLimit), "pdf-memory", "memory allowed for reading one PDF")
}
