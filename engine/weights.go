package engine

import (
	"math"

	"hragree/engine/data"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/stat"
	"hragree/engine/work"
)

// Weights say how far two different labels count as agreeing.
type Weights struct {
	Name   string
	Matrix *data.Table // with row names; used in place of Name
}

func (w Weights) name() string {
	if w.Matrix != nil {
		return "matrix"
	}
	return w.Name
}

func (w Weights) metric(job *work.Job, scale *labels.Scale, remarks *fault.Remarks) (stat.Metric, error) {
	if w.Matrix == nil {
		return stat.NamedMetric(job, w.Name, scale, remarks)
	}
	if _, err := w.Matrix.Rows("weights"); err != nil {
		return nil, err
	}
	if w.Matrix.RowNames == nil {
		return nil, fault.Setting("`weights` is a matrix with no row names. Name its rows and columns after the labels (%s).", scale.Sequence())
	}
	read, err := data.ReadAll(job, append([]data.Source{w.Matrix.RowNames}, w.Matrix.Columns...)...)
	if err != nil {
		return nil, err
	}
	rows, err := placeLabels(scale, read[0].Strings(), "row")
	if err != nil {
		return nil, err
	}
	columns, err := placeLabels(scale, w.Matrix.Names, "column")
	if err != nil {
		return nil, err
	}
	weights := make([][]float64, len(w.Matrix.Names))
	for b, column := range columns {
		job.Check()
		weights[column] = make([]float64, read[0].Len())
		for a, row := range rows {
			cell := read[1+column].At(int(row))
			weights[column][row] = cell.Number
			if cell.Kind != data.Number || cell.Number < 0 || cell.Number > 1 || a == b && cell.Number != 1 ||
				a < b && math.Abs(cell.Number-weights[columns[a]][rows[b]]) > noWidth {
				return nil, fault.Setting("`weights` has %s for %s. Give agreement weights: symmetric, from 0 to 1, with 1 on the diagonal.",
					fault.Quote(cell.String()), scale.Quote([]int32{int32(a), int32(b)}))
			}
		}
	}
	return stat.MatrixMetric(weights, rows, columns), nil
}

// placeLabels finds each label among the names along one side of a matrix.
func placeLabels(scale *labels.Scale, names []string, side string) ([]int32, error) {
	places, found := make([]int32, scale.Len()), make([]int, scale.Len())
	for place, name := range names {
		if code := scale.Find(data.TextValue(name)); code != data.Missing {
			places[code] = int32(place)
			found[code]++
		}
	}
	for code, count := range found {
		if count != 1 {
			return nil, fault.Setting("`weights` has %d %s(s) for the label %s; give it one.", count, side, fault.Quote(scale.Name(code)))
		}
	}
	return places, nil
}
