// Coverage simulates how often each 95% interval holds the true value, and prints the tables of docs/coverage.md.
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"hragree/engine/stat"
	"hragree/engine/work"
)

var (
	runs = flag.Int("runs", 1000, "runs in each cell; half as many above 200 items")
	seed = flag.Uint64("seed", 1, "seed of the synthetic ratings")
	only = flag.String("only", "", "run the studies whose name has this text")
)

// tally counts the runs of one cell that reported an interval.
type tally struct{ reported, covers, noted float64 }

// A cell with fewer intervals than this says nothing.
const fewIntervals = 50

func (t tally) poor() bool { return t.reported >= fewIntervals && t.covers < 0.895*t.reported }

// String is the coverage in percent. One under 90 is bold, and followed by how often the result said so.
func (t tally) String() string {
	switch {
	case t.reported < fewIntervals:
		return "-"
	case t.poor():
		return fmt.Sprintf("**%.0f**<sup>%.0f</sup>", 100*t.covers/t.reported, 100*t.noted/t.reported)
	}
	return fmt.Sprintf("%.0f", 100*t.covers/t.reported)
}

// table collects cells by statistic, in order of first appearance.
type table struct {
	statistics []string
	cells      map[string][]tally
}

func (t *table) simulate(run func(sampler) []outcome, c condition, items, runs, column, columns int) {
	outcomes := make([][]outcome, runs)
	work.Background().Each(runs, 1e9, func(_ *work.Job, i int) {
		outcomes[i] = run(sampler{rand.New(rand.NewPCG(*seed, uint64(column*1e7+i))), c, items})
	})
	for _, o := range slices.Concat(outcomes...) {
		if !o.reported {
			continue
		}
		if t.cells[o.statistic] == nil {
			t.statistics, t.cells[o.statistic] = append(t.statistics, o.statistic), make([]tally, columns)
		}
		cell := &t.cells[o.statistic][column]
		if cell.reported++; o.covers {
			cell.covers++
		}
		if o.noted {
			cell.noted++
		}
	}
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printHeader(title string, cells ...string) {
	fmt.Printf("\n### %s\n\n", title)
	printRow(cells...)
	printRow(slices.Repeat([]string{"---"}, len(cells))...)
}

// coverage prints a study's table, and adds its cells to the totals of poor cells and of sound ones.
func coverage(s study, totals map[bool]tally) {
	sizes := []int{30, 50, 100, 200, 500, 1000}
	conditions := []condition{{0.5, 0.5}, {0.5, 0.9}, {0.05, 0.5}, {0.05, 0.9}}
	t := table{cells: map[string][]tally{}}
	for i, c := range conditions {
		for j, items := range sizes {
			t.simulate(s.run, c, items, *runs/(1+min(1, items/500)), i*len(sizes)+j, len(conditions)*len(sizes))
		}
	}
	printHeader(s.name, "Interval", "Balanced, 0.5", "Balanced, 0.9", "5%, 0.5", "5%, 0.9")
	for _, statistic := range t.statistics {
		row := []string{statistic}
		for cells := range slices.Chunk(t.cells[statistic], len(sizes)) {
			row = append(row, strings.Trim(fmt.Sprint(cells), "[]"))
			for _, cell := range cells {
				total := totals[cell.poor()]
				totals[cell.poor()] = tally{total.reported + cell.reported, total.covers + cell.covers, total.noted + cell.noted}
			}
		}
		printRow(row...)
	}
}

// rareLabels prints the paired interval and the plan at 200 items and kappas near 0.7, as a label gets rare.
func rareLabels() {
	prevalences := []float64{0.5, 0.3, 0.2, 0.1, 0.05, 0.02}
	t := table{cells: map[string][]tally{}}
	header := []string{"Prevalence"}
	for column, prevalence := range prevalences {
		header = append(header, fmt.Sprintf("%.0f%%", 100*prevalence))
		for _, run := range []func(sampler) []outcome{comparison(stat.Nominal), planning} {
			t.simulate(run, condition{prevalence, 0.7}, 200, 2**runs, column, len(prevalences))
		}
	}
	printHeader("hr_compare and hr_sample_size as a label gets rare", header...)
	for _, statistic := range t.statistics {
		row := []string{statistic}
		for _, cell := range t.cells[statistic] {
			row = append(row, cell.String())
		}
		printRow(row...)
	}
}

func main() {
	flag.Parse()
	totals := map[bool]tally{}
	for _, s := range studies {
		if strings.Contains(s.name, *only) {
			coverage(s, totals)
		}
	}
	if strings.Contains("rare", *only) {
		rareLabels()
	}
	fmt.Printf("\nThe note was on %.0f%% of the intervals in bold cells, and on %.0f%% of those in the others.\n",
		100*totals[true].noted/totals[true].reported, 100*totals[false].noted/totals[false].reported)
}
