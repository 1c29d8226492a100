package main

import (
	"context"
	"fmt"
	"math"
	"strings"

	"hragree/engine"
	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/wire"
)

// outputFlags say what to do with a result.
type outputFlags struct {
	asJSON        bool
	digits        int
	disagreements string
	minimum       float64
	hasMinimum    bool
}

func (o *outputFlags) check() error {
	if o.hasMinimum && !(math.Abs(o.minimum) <= 1) {
		return fault.Setting("`min` is %v; give a coefficient from -1 to 1, such as 0.8.", o.minimum)
	}
	return checkExportName(o.disagreements)
}

// deliver prints a result, and then holds it to --min.
func (c *call) deliver(ctx context.Context, result engine.Result) error {
	text, err := c.output.format(ctx, result)
	if err != nil {
		return err
	}
	c.progress.erase()
	if _, err := c.stdout.Write(append(text, '\n')); err != nil {
		return fileError("standard output", "write", err)
	}
	if !c.output.hasMinimum {
		return nil
	}
	return holdTo(c.output.minimum, gatedBy(result))
}

func (o *outputFlags) format(ctx context.Context, result engine.Result) ([]byte, error) {
	if o.asJSON {
		return wire.Plain(ctx, result)
	}
	request := engine.DefaultRender()
	request.Result, request.Digits = result, o.digits
	rendered, err := engine.Render(ctx, request)
	return []byte(rendered.Text), err
}

// gate is a coefficient that --min applies to.
type gate struct {
	name  string
	value float64
}

func gatedBy(result engine.Result) []gate {
	var gates []gate
	switch result := result.(type) {
	case *engine.AgreementResult:
		if result.Type == engine.TwoRaters {
			return []gate{{"kappa", result.Kappa}}
		}
		return []gate{{"alpha", result.Alpha}}
	case *engine.ExtractResult:
		for _, part := range result.Table {
			gates = append(gates, gate{fmt.Sprintf("alpha of %s (%s)", fault.Quote(part.Field), part.Part), part.Alpha})
		}
	case *engine.CoefficientsResult:
		for _, row := range result.Stats {
			name := row.Statistic
			if row.Field != "" {
				name += " of " + fault.Quote(row.Field)
			}
			// Cohen's kappa needs to know the coders, which not every layout does.
			if strings.HasSuffix(row.Statistic, "alpha") || strings.HasPrefix(row.Statistic, "Cohen") && (result.NCoders > 0 || row.Field != "") {
				gates = append(gates, gate{name, row.Estimate})
			}
		}
	}
	return gates
}

// shortfall is the error of a result that misses --min.
type shortfall string

func (s shortfall) Error() string { return string(s) }

func holdTo(minimum float64, gates []gate) error {
	const roundingError = 1e-12 // a kappa of exactly 0.8 may be computed as 0.7999999999999999
	var missed []string
	for _, g := range gates {
		if math.IsNaN(g.value) {
			missed = append(missed, g.name+" is not available")
		} else if g.value < minimum-roundingError {
			missed = append(missed, fmt.Sprintf("%s is %.6g", g.name, g.value))
		}
	}
	if missed == nil {
		return nil
	}
	return shortfall(fmt.Sprintf("--min is %s, but %s.", data.NumberValue(minimum), strings.Join(missed, "; ")))
}
