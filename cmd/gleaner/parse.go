package main

import "github.com/spf13/cobra"

func newParseCommand() *cobra.Command { return &cobra.Command{Use: "parse", Hidden: true} }
