package main

import "github.com/spf13/cobra"

func newLabelCommand() *cobra.Command { return &cobra.Command{Use: "label", Hidden: true} }
