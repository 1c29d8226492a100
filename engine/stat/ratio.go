package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hragree/engine/distinct"
	"hragree/engine/work"
)

// ratio is ((c - k) / (c + k))^2 on numbers from 0.
type ratio []float64

func (r ratio) Between(a, b int32) float64 {
	if r[a] == r[b] {
		return 0
	}
	low, high := min(r[a], r[b]), max(r[a], r[b])
	quotient := (high - low) / high / (1 + low/high) // the sum could overflow
	return quotient * quotient
}

func (r ratio) Spread(job *work.Job, support []int32, mass, field []float64) {
	const fewLabels = 256
	if len(support) <= fewLabels {
		pairwise(r.Between).Spread(job, support, mass, field)
		return
	}
	newRatioNodes(job, distinct.Pick(r, support)).spread(job, mass, field)
}

// The ratio metric is tanh^2 of half the difference of the logs, whose poles lie pi off the real axis.
// So on a panel of logs 0.4 wide, interpolation through 9 Chebyshev nodes is exact to about 1e-13, and
// the panel's values can hand their mass to its nodes, as in Fong and Darve's (2009) multipole method.
const (
	panelWidth  = 0.4
	panelNodes  = 9
	leastPanels = 8  // keeps a tight cluster apart from an outlier, so that its small distances keep their digits
	farApart    = 40 // between logs this far apart the metric is 1 in double precision
)

// ratioNodes stands in for many values with a few nodes.
type ratioNodes struct {
	order  []int32 // of the values, where they do not ascend
	panels []panel
	nodes  []node
}

// panel is a run of values. With no weights, each value is a node itself.
type panel struct {
	from, to, firstNode int
	weights             [][]float64 // by node, then by value
}

// node lies at anchor times exp(offset).
type node struct {
	anchor, offset float64
	firstNear      int
	near           []float64 // the metric to the nodes from firstNear on; to all others it is 1
}

// logRatio is log(a / b), with all its digits where the two are close.
func logRatio(a, b float64) float64 {
	switch {
	case a == b:
		return 0
	case a < 2*b && b < 2*a:
		return math.Log1p((a - b) / b)
	}
	return math.Log(a) - math.Log(b)
}

func newRatioNodes(job *work.Job, values []float64) *ratioNodes {
	n := &ratioNodes{}
	if !slices.IsSorted(values) {
		keys := make([]uint64, len(values))
		for i, value := range values {
			keys[i] = distinct.FloatKey(value)
		}
		n.order = distinct.SortKeys(job, keys)
		values = distinct.Pick(values, n.order)
	}
	firstPositive, _ := slices.BinarySearch(values, math.SmallestNonzeroFloat64)
	widest := logRatio(values[len(values)-1], values[min(firstPositive, len(values)-1)]) / leastPanels
	for from := 0; from < len(values); {
		job.Check()
		size, _ := slices.BinarySearch(values[from:], values[from]*math.Exp(min(panelWidth, widest)))
		to := from + max(1, min(size, len(values)/leastPanels))
		n.addPanel(job, values, from, to)
		from = to
	}
	job.Each(len(n.nodes), 30*len(n.nodes)*len(n.nodes), func(_ *work.Job, i int) {
		at := &n.nodes[i]
		apart := func(j int) float64 { return logRatio(at.anchor, n.nodes[j].anchor) + at.offset - n.nodes[j].offset }
		for at.firstNear = i; at.firstNear > 0 && apart(at.firstNear-1) < farApart; {
			at.firstNear--
		}
		for j := at.firstNear; j < len(n.nodes) && apart(j) > -farApart; j++ {
			quotient := math.Tanh(apart(j) / 2)
			at.near = append(at.near, quotient*quotient)
		}
	})
	return n
}

func (n *ratioNodes) addPanel(job *work.Job, values []float64, from, to int) {
	p := panel{from: from, to: to, firstNode: len(n.nodes)}
	anchor := values[from]
	width := logRatio(values[to-1], anchor)
	if to-from <= panelNodes || width == 0 {
		for _, value := range values[from:to] {
			n.nodes = append(n.nodes, node{anchor: value})
		}
		n.panels = append(n.panels, p)
		return
	}
	var at, scale [panelNodes]float64 // on a panel from 0 to 1
	for j := range at {
		at[j] = (1 - math.Cos(math.Pi*(float64(j)+0.5)/panelNodes)) / 2
		n.nodes = append(n.nodes, node{anchor: anchor, offset: at[j] * width})
		p.weights = append(p.weights, make([]float64, to-from))
	}
	// lagrange gives, for each node, the product of x's distances from the others.
	lagrange := func(x float64) (products [panelNodes]float64) {
		before, after := 1.0, 1.0
		for j := range at {
			products[j], before = before, before*(x-at[j])
		}
		for j := panelNodes - 1; j >= 0; j-- {
			products[j], after = products[j]*after, after*(x-at[j])
		}
		return products
	}
	for j := range at {
		scale[j] = 1 / lagrange(at[j])[j]
	}
	job.Ranges(to-from, 50, func(first, end int) {
		for i := first; i < end; i++ {
			for j, product := range lagrange(logRatio(values[from+i], anchor) / width) {
				p.weights[j][i] = product * scale[j]
			}
		}
	})
	n.panels = append(n.panels, p)
}

// atNodes hands the values' mass to the nodes, and returns it with its field there.
func (n *ratioNodes) atNodes(mass []float64) (nodeMass, nodeField []float64) {
	if n.order != nil {
		mass = distinct.Pick(mass, n.order)
	}
	nodeMass, nodeField = make([]float64, len(n.nodes)), make([]float64, len(n.nodes))
	for _, p := range n.panels {
		if p.weights == nil {
			copy(nodeMass[p.firstNode:], mass[p.from:p.to])
		}
		for j, weights := range p.weights {
			nodeMass[p.firstNode+j] = floats.Dot(weights, mass[p.from:p.to])
		}
	}
	upTo := floats.CumSum(make([]float64, len(nodeMass)), nodeMass)
	for i, at := range n.nodes {
		end := at.firstNear + len(at.near)
		nodeField[i] = floats.Dot(at.near, nodeMass[at.firstNear:end]) + (upTo[len(upTo)-1] - upTo[end-1])
		if at.firstNear > 0 {
			nodeField[i] += upTo[at.firstNear-1]
		}
	}
	return nodeMass, nodeField
}

// total is the summed distance over all ordered pairs.
func (n *ratioNodes) total(mass []float64) float64 { return floats.Dot(n.atNodes(mass)) }

func (n *ratioNodes) spread(job *work.Job, mass, field []float64) {
	_, nodeField := n.atNodes(mass)
	clear(field)
	for _, p := range n.panels {
		job.Check()
		if p.weights == nil {
			copy(field[p.from:p.to], nodeField[p.firstNode:])
		}
		for j, weights := range p.weights {
			floats.AddScaled(field[p.from:p.to], nodeField[p.firstNode+j], weights)
		}
	}
	if n.order != nil {
		copy(field, distinct.Pick(field, distinct.Invert(n.order)))
	}
}
