package engine_test

import (
	"strings"
	"testing"

	"hragree/engine"
	"hragree/engine/data"
)

func TestRefuse(t *testing.T) {
	for want, facts := range map[string]engine.RefuseRequest{
		"hr_ratings has no plot":   {NoPlot: "hr_ratings"},
		"name no coders":           {NoPlot: "hr_diagnosis"},
		"no order":                 {Repeats: "last"},
		`"p1" is in more than one`: {Repeated: []string{"p1"}},
		`"p1" and the coder "ann"`: {Repeated: []string{"p1", "ann"}, Others: 2},
		"7 rows with 200000001":    {Rows: 7, Labels: data.MostLabels + 1},
	} {
		if _, err := engine.Refuse(t.Context(), facts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want an error with %q", facts, err, want)
		}
	}
	if _, err := engine.Refuse(t.Context(), engine.RefuseRequest{Labels: data.MostLabels, Repeats: "error"}); err != nil {
		t.Errorf("labels at the limit gave %v", err)
	}
}
