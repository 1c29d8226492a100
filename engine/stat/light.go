package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/work"
)

// Light's kappa needs every pair of coders. These bound its steps, and the margins that it holds at once.
const (
	mostLightSteps   = 4e9
	mostLightMargins = 2e7
)

// CoderPairs counts the pairs of coders that share an item.
type CoderPairs struct {
	Defined, Undefined int // by whether their kappa is
	Thin               int // defined, on fewer than ThinPair items
}

// ThinPair is the number of shared items below which a pair's kappa is pulled towards 0.
const ThinPair = 10

// Light is the mean of Cohen's kappa over the pairs of coders, each on the items that they share
// (Light 1971). It is not ok where that would take too long.
func (c *Coefficients) Light() (mean Linear, pairs CoderPairs, ok bool) {
	coders, k := float64(len(c.patterns.Coders)), float64(c.patterns.Scale.Len())
	meetings := (floats.Dot(c.sizes, c.sizes) - floats.Sum(c.sizes)) / 2
	steps := 2*meetings + min(meetings, coders*(coders-1)/2)*k
	if steps > mostLightSteps || coders*k > mostLightMargins {
		return Linear{Value: NA}, pairs, false
	}
	index := IndexByCoder(c.job, c.patterns)
	// The parts do not depend on the threads, so neither does the order of the sums.
	parts := make([]*partners, min(4, len(c.patterns.Coders)-1, 1+int(steps/1e5)))
	c.job.Each(len(parts), int(3*steps), func(job *work.Job, part int) {
		p := newPartners(c, index)
		compare := p.compare
		if coders*coders*k*k < meetings { // every pair's whole table costs less than its items
			compare = p.compareByTable
		}
		for coder := part; coder < len(c.patterns.Coders)-1; coder += len(parts) {
			job.Progress(coder, len(c.patterns.Coders))
			compare(job, coder)
		}
		parts[part] = p
	})
	mean.Influence = make([]float64, c.patterns.Len())
	for _, p := range parts {
		pairs.Defined, pairs.Undefined, pairs.Thin = pairs.Defined+p.Defined, pairs.Undefined+p.Undefined, pairs.Thin+p.Thin
		mean.Value += p.sum.Value
		floats.Add(mean.Influence, p.sum.Influence)
	}
	mean.Value /= float64(pairs.Defined)
	floats.Scale(1/float64(pairs.Defined), mean.Influence)
	return mean, pairs, true
}

// partners holds one coder's tables with every later coder.
type partners struct {
	*Coefficients
	CoderPairs
	sum   Linear
	index Index

	met    []int32
	tables []pairTable
	// By partner and label, the coder's margin and the partner's; then, in place, each label's influence.
	margins     [][2]float64
	cross       []float64 // by label, partner and the partner's label: counts, then influences
	support     []int32
	apart       []float64
	mass, field [2][]float64
}

type pairTable struct {
	items, distance float64
	slope           float64 // an item's influence is this times its distance, plus its two labels'
}

func newPartners(c *Coefficients, index Index) *partners {
	coders := len(c.patterns.Coders)
	return &partners{
		Coefficients: c, index: index, sum: Linear{Influence: make([]float64, c.patterns.Len())},
		tables: make([]pairTable, coders), margins: make([][2]float64, coders*c.patterns.Scale.Len()),
	}
}

// distances returns the metric between a label and each of some others.
func (p *partners) distances(label int32, others []int32) []float64 {
	p.apart = slices.Grow(p.apart[:0], len(others))[:len(others)]
	if _, isIdentity := p.metric.(Identity); isIdentity {
		for i, other := range others {
			p.apart[i] = float64(uint32(-(label ^ other)) >> 31)
		}
		return p.apart
	}
	for i, other := range others {
		p.apart[i] = p.metric.Between(label, other)
	}
	return p.apart
}

func (p *partners) compare(job *work.Job, coder int) {
	r, k, tables, margins := p.patterns, int32(p.patterns.Scale.Len()), p.tables, p.margins
	// eachItem visits the coder's items, with the later coders and their labels.
	eachItem := func(visit func(item, label int32, later, others []int32, apart []float64)) {
		for i, own := range p.index.Entries(coder) {
			job.Tick(i<<6 | 0x3f)
			item := p.index.Item[own]
			others := r.Label[own+1 : r.Start[item+1]]
			visit(item, r.Label[own], r.Coder[own+1:r.Start[item+1]], others, p.distances(r.Label[own], others))
		}
	}
	p.met = p.met[:0]
	eachItem(func(item, label int32, later, others []int32, apart []float64) {
		weight, tables, margins := p.Weights[item], tables, margins
		for i, partner := range later {
			table := &tables[partner]
			if table.items == 0 {
				p.met = append(p.met, partner)
			}
			table.items += weight
			table.distance += weight * apart[i]
			margins[partner*k+label][0] += weight
			margins[partner*k+others[i]][1] += weight
		}
	})
	for _, partner := range p.met {
		p.settle(job, &tables[partner], margins[partner*k:][:k])
	}
	eachItem(func(item, label int32, later, others []int32, apart []float64) {
		influence, tables, margins := 0.0, tables, margins
		for i, partner := range later {
			influence += tables[partner].slope*apart[i] + margins[partner*k+label][0] + margins[partner*k+others[i]][1]
		}
		p.sum.Influence[item] += influence
	})
	for _, partner := range p.met {
		tables[partner] = pairTable{}
		clear(margins[partner*k:][:k])
	}
}

// compareByTable is compare for coders who share many items on few labels: each meeting is one step
// into a table and one out of it.
func (p *partners) compareByTable(job *work.Job, coder int) {
	r, k := p.patterns, int32(p.patterns.Scale.Len())
	p.cross = append(p.cross[:0], make([]float64, int(k)*len(p.margins))...)
	eachItem := func(visit func(item int32, row []float64, later, others []int32)) {
		for i, own := range p.index.Entries(coder) {
			job.Tick(i<<6 | 0x3f)
			item := p.index.Item[own]
			visit(item, p.cross[int(r.Label[own])*len(p.margins):], r.Coder[own+1:r.Start[item+1]], r.Label[own+1:r.Start[item+1]])
		}
	}
	eachItem(func(item int32, row []float64, later, others []int32) {
		weight, k, others := p.Weights[item], k, others[:len(later)]
		for i, partner := range later {
			row[partner*k+others[i]] += weight
		}
	})
	for partner := int32(coder) + 1; int(partner) < len(p.tables); partner++ {
		table, margins := pairTable{}, make([][2]float64, k)
		eachCell := func(visit func(cell *float64, label, other int32)) {
			for cell := range k * k {
				visit(&p.cross[int(cell/k)*len(p.margins)+int(partner*k+cell%k)], cell/k, cell%k)
			}
		}
		eachCell(func(count *float64, label, other int32) {
			table.items, table.distance = table.items+*count, table.distance+*count*p.metric.Between(label, other)
			margins[label][0] += *count
			margins[other][1] += *count
		})
		if table.items > 0 {
			p.settle(job, &table, margins)
		}
		eachCell(func(influence *float64, label, other int32) {
			*influence = table.slope*p.metric.Between(label, other) + margins[label][0] + margins[other][1]
		})
	}
	eachItem(func(item int32, row []float64, later, others []int32) {
		influence, k, others := 0.0, k, others[:len(later)]
		for i, partner := range later {
			influence += row[partner*k+others[i]]
		}
		p.sum.Influence[item] += influence
	})
}

// settle adds a pair's kappa, and turns its table into influences.
func (p *partners) settle(job *work.Job, table *pairTable, margins [][2]float64) {
	p.support, p.mass = p.support[:0], [2][]float64{p.mass[0][:0], p.mass[1][:0]}
	for label, margin := range margins {
		if margin != [2]float64{} {
			p.support = append(p.support, int32(label))
			p.mass = [2][]float64{append(p.mass[0], margin[0]/table.items), append(p.mass[1], margin[1]/table.items)}
		}
	}
	for side, mass := range p.mass {
		p.field[side] = append(p.field[side][:0], mass...)
		p.metric.Spread(job, p.support, mass, p.field[side])
	}
	observed, chance := table.distance/table.items, floats.Dot(p.mass[0], p.field[1])
	kappa := beyondChance(observed, chance)
	if math.IsNaN(kappa) {
		p.Undefined++
		clear(margins)
		return
	}
	if p.Defined++; table.items < ThinPair {
		p.Thin++
	}
	p.sum.Value += kappa
	scale := p.n / table.items / chance
	table.slope = -scale
	for i, label := range p.support {
		margins[label] = [2]float64{scale * ((1-kappa)*p.field[1][i] - observed), scale * (1 - kappa) * p.field[0][i]}
	}
}
