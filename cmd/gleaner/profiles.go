package main

import "github.com/spf13/cobra"

func newTrainProfilesCommand() *cobra.Command { return &cobra.Command{Use: "profiles", Hidden: true} }

func newEvaluateProfilesCommand() *cobra.Command { return &cobra.Command{Use: "profiles", Hidden: true} }
