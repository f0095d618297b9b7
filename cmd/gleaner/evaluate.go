package main

import "github.com/spf13/cobra"

func newEvaluateCommand() *cobra.Command { return &cobra.Command{Use: "evaluate", Hidden: true} }
