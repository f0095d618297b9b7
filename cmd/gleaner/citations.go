package main

import "github.com/spf13/cobra"

func newTrainCitationsCommand() *cobra.Command { return &cobra.Command{Use: "citations", Hidden: true} }

func newEvaluateCitationsCommand() *cobra.Command { return &cobra.Command{Use: "citations", Hidden: true} }
