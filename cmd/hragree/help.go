package main

const rootHelp = `hragree measures how well raters agree.

It reads CSV, TSV, xlsx and JSON Lines; the file "-" is standard input. The
result goes to standard output. Errors, and notes on how a file was read, go to
standard error. The exit status is 0, 1 if --min is missed, or 2 for an error.`

var rootExamples = []string{
	"agreement screening.csv --item item --positive include",
	"agreement essays.csv --item item --level ordinal",
	"extract first.csv second.csv --by paper,study,effect",
}

var subcommands = []subcommand{
	{
		use: "agreement FILE", short: "Kappa for two raters, or Krippendorff's alpha for any number",
		long: `Measures agreement in a file with a row per item and a column per coder.

Two coders with nominal labels get their count table, kappa and its companions;
with --positive, the second is the reference. More coders, or another level,
get Krippendorff's alpha. Every column but --item is a coder, unless --coder
lists them.`,
		examples: []string{
			"agreement screening.csv --item item --positive include --min 0.6",
			"agreement essays.csv --item item --level ordinal --disagreements todo.xlsx",
			"agreement severity_long.csv --layout long --item report --coder coder --label severity --level ordinal --categories low,medium,high",
		},
		ratings: true, prepare: agreement,
	},
	{
		use: "extract X Y", short: "Compare two extraction sheets, field by field",
		long: `Matches the rows of two sheets, and gives the agreement and alpha of each field.

A schema is JSON such as
  {"n": {"type": "integer"}, "risk": {"type": "enum", "values": ["low", "high"]}}
Give --sheet, --header-row, --decimal, --delimiter or --encoding once for both
files, or twice for X and then Y.`,
		examples: []string{
			"extract first.csv second.csv --by paper,study,effect --disagreements todo.xlsx",
			"extract first.csv second.csv --by paper,study,effect --schema schema.json --levels risk_of_bias=ordinal",
		},
		sheets: true, prepare: extract,
	},
	{
		use: "coefficients (FILE | X Y)", short: "Cohen, Fleiss, Gwet and the other coefficients, with weights",
		long: `Gives the chance-corrected coefficients of a file of ratings, or of each field
of two extraction sheets.

The weights are identity, linear, quadratic, ordinal, radical, ratio, circular or
bipolar; for sets, jaccard or masi. A file of weights has the labels in its header
and in its first column.`,
		examples: []string{
			"coefficients essays.csv --item item --weights quadratic",
			"coefficients first.csv second.csv --by paper,study,effect --schema schema.json",
		},
		ratings: true, sheets: true, prepare: coefficients,
	},
	{
		use: "icc FILE", short: "Intraclass correlations of numeric ratings",
		long:     "Gives the six intraclass correlations and Kendall's W. Two raters also get Lin's\nconcordance and the Bland-Altman limits.",
		examples: []string{"icc lengths.csv --item item"},
		ratings:  true, prepare: icc,
	},
	{
		use: "diagnose (FILE | X Y)", short: "Show where the disagreement is",
		long: "Lists the coders, labels, pairs of labels and items that disagree most. For two\nextraction sheets, it lists the cells to adjudicate.",
		examples: []string{
			"diagnose essays.csv --item item --level ordinal",
			"diagnose first.csv second.csv --by paper,study,effect --schema schema.json",
		},
		ratings: true, sheets: true, prepare: diagnose,
	},
	{
		use: "compare FILE --a RATER --b RATER --reference RATER", short: "Tell which of two raters is closer to a reference",
		long:     "Holds two raters against one reference, and gives a paired interval for the\ndifference between them.",
		examples: []string{"compare two_models.csv --a large_model --b small_model --reference reference"},
		ratings:  true, required: []string{"a", "b", "reference"}, prepare: compare,
	},
	{
		use: "sample-size FILE --width WIDTH", short: "Plan the number of items from pilot ratings",
		long:     "Gives the number of items at which the interval of kappa or alpha is expected to\nhave some width.",
		examples: []string{"sample-size screening.csv --item item --width 0.1"},
		ratings:  true, required: []string{"width"}, prepare: sampleSize,
	},
	{
		use: "ratings FILE", short: "Show how a file of ratings is read",
		long:     "Counts the items, and lists the coders and the labels, as the other commands see them.",
		examples: []string{"ratings severity_long.csv --layout long --item report --coder coder --label severity"},
		ratings:  true, prepare: showRatings,
	},
}
