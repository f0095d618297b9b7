package main

import "github.com/spf13/cobra"

func newTrainPublicationsCommand() *cobra.Command { return &cobra.Command{Use: "publications", Hidden: true} }

func newEvaluatePublicationsCommand() *cobra.Command { return &cobra.Command{Use: "publications", Hidden: true} }
