package main

import (
	"context"

	"github.com/spf13/pflag"

	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/stat"
)

func labelsAt(level stat.Level, positive string) labelUse {
	return labelUse{nominal: level == stat.Nominal, positive: positive}
}

// noResampling serves an extraction whose intervals are not shown.
func noResampling() engine.Resampling {
	resampling := engine.DefaultExtract().Resampling
	resampling.B = 0
	return resampling
}

func agreement(c *call, flags *pflag.FlagSet) operation {
	request := engine.DefaultAgreement()
	declareLevel(flags, &request.Level)
	positive := declarePositive(flags)
	declareResampling(flags, &request.Resampling)
	c.output.declareMin(flags)
	c.output.declareDisagreements(flags)
	return func(ctx context.Context, paths []string) (engine.Result, error) {
		f, err := c.readRatings(ctx, paths[0], labelsAt(request.Level, *positive))
		if err != nil {
			return nil, err
		}
		request.Coders, request.Positive, request.NeedsOrder = f.input(), f.labels.Label(*positive), true
		result, err := engine.Agreement(ctx, request)
		if err != nil {
			return nil, err
		}
		if result.Type != engine.TwoRaters {
			f.noteCoders()
		}
		return result, c.writeItems(ctx, f, request.Level)
	}
}

func extract(c *call, flags *pflag.FlagSet) operation {
	resampling := engine.DefaultExtract().Resampling
	declareResampling(flags, &resampling)
	c.output.declareMin(flags)
	c.output.declareDisagreements(flags)
	return func(ctx context.Context, paths []string) (engine.Result, error) {
		result, err := c.extract(ctx, paths, resampling, c.output.asJSON || c.output.disagreements != "")
		if err != nil {
			return nil, err
		}
		return result, c.writeCells(ctx, result)
	}
}

// onRatings is an operation that needs only the ratings.
func onRatings[R engine.Result](c *call, use func() labelUse, compute func(context.Context, *ratingsFile) (R, error)) operation {
	return func(ctx context.Context, paths []string) (engine.Result, error) {
		f, err := c.readRatings(ctx, paths[0], use())
		if err != nil {
			return nil, err
		}
		result, err := compute(ctx, f)
		if err == nil {
			f.noteCoders()
		}
		return result, err
	}
}

// orExtraction lets an operation take two sheets too.
func orExtraction[R engine.Result](c *call, ofRatings operation, compute func(context.Context, *engine.ExtractResult) (R, error)) operation {
	return func(ctx context.Context, paths []string) (engine.Result, error) {
		if len(paths) == 1 {
			return ofRatings(ctx, paths)
		}
		extraction, err := c.extract(ctx, paths, noResampling(), true)
		if err != nil {
			return nil, err
		}
		return compute(ctx, extraction)
	}
}

func coefficients(c *call, flags *pflag.FlagSet) operation {
	request := engine.DefaultCoefficients()
	weights := flags.String("weights", request.Weights.Name, "the `NAME` of the weights, or a file with their matrix")
	declareConf(flags, &request.Conf)
	flags.Float64Var(&request.Population, "population", request.Population, "the `N` items that the rated ones were drawn from")
	c.output.declareMin(flags)
	compute := func(ctx context.Context, input engine.Input, spell func(string) data.Value) (result *engine.CoefficientsResult, err error) {
		if request.Weights, err = c.readWeights(ctx, *weights, spell); err != nil {
			return nil, err
		}
		request.Ratings = input
		return engine.Coefficients(ctx, request)
	}
	use := func() labelUse { return labelUse{nominal: *weights == "identity"} }
	ofRatings := onRatings(c, use, func(ctx context.Context, f *ratingsFile) (*engine.CoefficientsResult, error) {
		return compute(ctx, f.input(), f.labels.Label)
	})
	return orExtraction(c, ofRatings, func(ctx context.Context, extraction *engine.ExtractResult) (*engine.CoefficientsResult, error) {
		return compute(ctx, engine.Input{Result: extraction}, data.TextValue)
	})
}

func diagnose(c *call, flags *pflag.FlagSet) operation {
	request := engine.DefaultDiagnose()
	declareLevel(flags, &request.Level)
	c.output.declareDisagreements(flags)
	use := func() labelUse { return labelUse{nominal: request.Level == stat.Nominal, showsItems: true} }
	ofRatings := onRatings(c, use, func(ctx context.Context, f *ratingsFile) (*engine.DiagnosisResult, error) {
		request.Ratings = f.input()
		if err := c.writeItems(ctx, f, request.Level); err != nil {
			return nil, err
		}
		return engine.Diagnose(ctx, request)
	})
	return orExtraction(c, ofRatings, func(ctx context.Context, extraction *engine.ExtractResult) (*engine.DiagnosisResult, error) {
		request.Ratings = engine.Input{Result: extraction}
		if err := c.writeCells(ctx, extraction); err != nil {
			return nil, err
		}
		return engine.Diagnose(ctx, request)
	})
}

func icc(c *call, flags *pflag.FlagSet) operation {
	request := engine.DefaultICC()
	declareConf(flags, &request.Conf)
	return onRatings(c, func() labelUse { return labelUse{} }, func(ctx context.Context, f *ratingsFile) (*engine.ICCResult, error) {
		request.Ratings = f.input()
		return engine.ICC(ctx, request)
	})
}

func sampleSize(c *call, flags *pflag.FlagSet) operation {
	request := engine.DefaultSampleSize()
	flags.Float64Var(&request.Width, "width", 0, "the interval's whole `WIDTH`: 0.1 for plus or minus 0.05")
	declareLevel(flags, &request.Level)
	declareConf(flags, &request.Conf)
	use := func() labelUse { return labelsAt(request.Level, "") }
	return onRatings(c, use, func(ctx context.Context, f *ratingsFile) (*engine.SampleSizeResult, error) {
		request.Ratings = f.input()
		return engine.SampleSize(ctx, request)
	})
}

func showRatings(c *call, _ *pflag.FlagSet) operation {
	return onRatings(c, func() labelUse { return labelUse{showsItems: true} }, func(ctx context.Context, f *ratingsFile) (*engine.RatingsResult, error) {
		return engine.Ratings(ctx, f.request)
	})
}

func compare(c *call, flags *pflag.FlagSet) operation {
	request, names := engine.DefaultCompare(), make([]string, 3)
	flags.StringVar(&names[0], "a", "", "the first `RATER`: a column, or a coder of a long file")
	flags.StringVar(&names[1], "b", "", "the second `RATER`")
	flags.StringVar(&names[2], "reference", "", "the `RATER` that both are held against")
	declareLevel(flags, &request.Level)
	positive := declarePositive(flags)
	declareResampling(flags, &request.Resampling)
	return func(ctx context.Context, paths []string) (engine.Result, error) {
		return c.compare(ctx, paths[0], names, *positive, request)
	}
}
