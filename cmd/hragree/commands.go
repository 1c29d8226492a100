package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hragree"
	"hragree/engine"
	"hragree/engine/fault"
)

// operation computes a result from the files that the command line names.
type operation func(ctx context.Context, paths []string) (engine.Result, error)

// subcommand describes one operation.
type subcommand struct {
	use, short, long string
	examples         []string // each line's arguments
	ratings, sheets  bool     // what it reads: one file of ratings, two extraction sheets, or either
	required         []string
	// prepare declares the operation's own flags.
	prepare func(c *call, flags *pflag.FlagSet) operation
}

func (c *call) commands() *cobra.Command {
	root := &cobra.Command{
		Use: "hragree", Long: rootHelp, Example: exampleLines(rootExamples), Version: hragree.Version(),
		SilenceErrors: true, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		SuggestionsMinimumDistance: 3, Args: refuseUnknown, RunE: func(root *cobra.Command, _ []string) error { return root.Help() },
	}
	root.SetFlagErrorFunc(usageError)
	for _, described := range subcommands {
		root.AddCommand(c.command(described))
	}
	return root
}

func refuseUnknown(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, described := range subcommands {
		names = append(names, strings.Fields(described.use)[0])
	}
	return usageError(root, fmt.Errorf("%s is not a command; the commands are %s", fault.Quote(args[0]), strings.Join(names, ", ")))
}

func usageError(command *cobra.Command, err error) error {
	return fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
}

func exampleLines(examples []string) string {
	return "  hragree " + strings.Join(examples, "\n  hragree ")
}

func (c *call) command(described subcommand) *cobra.Command {
	command := &cobra.Command{Use: described.use, Short: described.short, Long: described.long, Example: exampleLines(described.examples)}
	if strings.Contains(command.Name(), "-") {
		command.Aliases = []string{strings.ReplaceAll(command.Name(), "-", "_")}
	}
	flags := command.Flags()
	flags.SortFlags = false
	byFiles := map[int]*pflag.FlagSet{} // the flags for one file and for two
	if described.ratings {
		byFiles[1] = c.ratings.flagSet()
	}
	if described.sheets {
		byFiles[2] = c.fields.flagSet()
	}
	operate := described.prepare(c, flags)
	flags.AddFlagSet(byFiles[1])
	flags.AddFlagSet(byFiles[2])
	c.files.declare(flags)
	c.output.declare(flags)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		if err := described.checkUse(flags, byFiles, len(paths)); err != nil {
			return usageError(command, err)
		}
		c.output.hasMinimum = flags.Changed("min")
		if err := cmp.Or(c.files.check(len(paths)), c.output.check()); err != nil {
			return err
		}
		result, err := operate(command.Context(), paths)
		if err != nil {
			return err
		}
		return c.deliver(command.Context(), result)
	}
	return command
}

// checkUse refuses a wrong number of files, and a flag that would have to be ignored.
func (s subcommand) checkUse(flags *pflag.FlagSet, byFiles map[int]*pflag.FlagSet, files int) (err error) {
	if byFiles[files] == nil {
		return fmt.Errorf("%d file(s) are given, and the form is: hragree %s", files, s.use)
	}
	if at := slices.IndexFunc(s.required, func(name string) bool { return !flags.Changed(name) }); at >= 0 {
		return fmt.Errorf("--%s is missing", s.required[at])
	}
	if flags.Changed("by") && flags.Changed("by-position") {
		return errors.New("--by and --by-position exclude each other")
	}
	other := byFiles[3-files]
	flags.Visit(func(flag *pflag.Flag) {
		if other != nil && other.Lookup(flag.Name) != nil || files == 2 && flag.Name == "level" {
			err = fmt.Errorf("--%s does not apply to %s", flag.Name, []string{"a file of ratings", "two extraction sheets"}[files-1])
		} else if value := flag.Value.String(); value == "" || value == "[]" { // as an unset shell variable leaves it
			err = fmt.Errorf("--%s is empty", flag.Name)
		}
	})
	return err
}
