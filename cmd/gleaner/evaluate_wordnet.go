package main

import (
	"github.com/spf13/pflag"

	"github.com/gleaner-project/gleaner/internal/wordnet"
)

func addWordNetFlag(flags *pflag.FlagSet, dir *string) {
	flags.StringVar(dir, "wordnet", wordnet.DefaultDir, "`folder` of WordNet's database, which the published methods read URLs with")
}
