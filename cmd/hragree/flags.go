package main

import (
	"github.com/spf13/pflag"

	"hragree/engine"
	"hragree/engine/stat"
)

// In a flag's help, the word between backquotes stands for its value.

func (f *fileFlags) declare(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.worksheets, "sheet", nil, "the `NAME` of the sheet, in a workbook with several")
	flags.IntSliceVar(&f.headerRows, "header-row", nil, "the `ROW` of the column names, or 0 if there is none")
	flags.StringArrayVar(&f.decimals, "decimal", nil, "the decimal `MARK` in numbers such as 1,234: point or comma")
	flags.StringArrayVar(&f.delimiters, "delimiter", nil, "the `CHARACTER` between cells, or tab")
	flags.StringArrayVar(&f.encodings, "encoding", nil, "the `NAME` of the text encoding, such as windows-1252")
}

func (f *ratingsFlags) flagSet() *pflag.FlagSet {
	flags := newFlagSet()
	flags.StringVar(&f.Layout, "layout", "wide", "the `LAYOUT`: wide, long, table or counts")
	flags.StringVar(&f.Item, "item", "", "the `COLUMN` that names the items")
	flags.StringSliceVar(&f.Coder, "coder", nil, "the coders' `COLUMNS`; in a long file, the one naming them")
	flags.StringVar(&f.Label, "label", "", "the `COLUMN` of labels, in a long file")
	flags.StringVar(&f.Count, "count", "", "the `COLUMN` that says how often each row occurs")
	flags.StringSliceVar(&f.categories, "categories", nil, "all the `LABELS` in order, such as low,medium,high")
	flags.StringVar(&f.Sep, "sep", "", "the `TEXT` that splits a cell into a set of labels")
	flags.StringVar(&f.Repeats, "repeats", "error", "`WHICH` repeated rating to keep: first, last or error")
	flags.BoolVar(&f.keepCase, "keep-case", false, "keep labels apart that differ only in letter case")
	return flags
}

func (f *extractionFlags) flagSet() *pflag.FlagSet {
	flags := newFlagSet()
	flags.StringSliceVar(&f.by, "by", engine.DefaultExtract().By, "the `COLUMNS` that identify a row in both sheets")
	flags.BoolVar(&f.byPosition, "by-position", false, "pair the rows in order, with no key")
	flags.StringVar(&f.schema, "schema", "", "a JSON `FILE` with the fields and their types")
	flags.StringSliceVar(&f.fields, "fields", nil, "the `COLUMNS` to compare (default all that both have)")
	flags.StringSliceVar(&f.levels, "levels", nil, "`FIELD=LEVEL` for some fields, or one level for all")
	return flags
}

func newFlagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	return flags
}

func (o *outputFlags) declare(flags *pflag.FlagSet) {
	flags.BoolVar(&o.asJSON, "json", false, "print the whole result as JSON")
	flags.IntVar(&o.digits, "digits", engine.DefaultRender().Digits, "`N` decimals in the report")
}

func (o *outputFlags) declareMin(flags *pflag.FlagSet) {
	flags.Float64Var(&o.minimum, "min", 0, "exit with 1 if kappa or any alpha is below `VALUE`, or NA")
}

func (o *outputFlags) declareDisagreements(flags *pflag.FlagSet) {
	flags.StringVar(&o.disagreements, "disagreements", "", "write what to adjudicate to a .csv or .xlsx `FILE`")
}

func declareLevel(flags *pflag.FlagSet, level *stat.Level) {
	flags.StringVar((*string)(level), "level", string(*level), "the `LEVEL`: nominal, ordinal, interval or ratio")
}

func declareConf(flags *pflag.FlagSet, conf *float64) {
	flags.Float64Var(conf, "conf", *conf, "the confidence `LEVEL` of the intervals")
}

func declareResampling(flags *pflag.FlagSet, r *engine.Resampling) {
	flags.IntVarP(&r.B, "B", "B", r.B, "`N` bootstrap resamples, or 0 for none")
	declareConf(flags, &r.Conf)
	flags.Int64Var(&r.Seed, "seed", r.Seed, "the bootstrap's `SEED`")
}

func declarePositive(flags *pflag.FlagSet) *string {
	return flags.String("positive", "", "the `LABEL` for sensitivity and specificity")
}
