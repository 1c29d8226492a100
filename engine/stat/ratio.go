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

// panel is a run of values. With no places, each value is a node itself.
type panel struct {
	from, to, firstNode int
	places              []float64 // of the values' logs, from -1 to 1
}

// chebyshev holds the nodes of a panel from -1 to 1, and the coefficients of the polynomial that is 1
// at each node and 0 at the others, from the constant up.
var chebyshev = func() (c struct {
	at       [panelNodes]float64
	lagrange [panelNodes][panelNodes]float64
}) {
	for j := range c.at {
		c.at[j] = -math.Cos(math.Pi * (float64(j) + 0.5) / panelNodes)
	}
	for j := range c.at {
		product := &c.lagrange[j]
		product[0] = 1
		for i, root := range c.at {
			for power, lower := 0, 0.0; i != j && power < panelNodes; power++ {
				product[power], lower = (lower-root*product[power])/(c.at[j]-root), product[power]
			}
		}
	}
	return c
}()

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
	for _, at := range chebyshev.at {
		n.nodes = append(n.nodes, node{anchor: anchor, offset: (at + 1) / 2 * width})
	}
	p.places = make([]float64, to-from)
	job.Ranges(to-from, 30, func(first, end int) {
		for i := first; i < end; i++ {
			p.places[i] = 2*logRatio(values[from+i], anchor)/width - 1
		}
	})
	n.panels = append(n.panels, p)
}

// powerSums adds up mass times each power of the places. Powers cost less to make than to fetch.
func powerSums[T amount](places []float64, mass []T) [panelNodes]float64 {
	var s0, s1, s2, s3, s4, s5, s6, s7, s8 float64
	for i, x := range places[:len(mass)] {
		m, square := float64(mass[i]), x*x
		s0, s1 = s0+m, s1+m*x
		m *= square
		s2, s3 = s2+m, s3+m*x
		m *= square
		s4, s5 = s4+m, s5+m*x
		m *= square
		s6, s7, s8 = s6+m, s7+m*x, s8+m*square
	}
	return [panelNodes]float64{s0, s1, s2, s3, s4, s5, s6, s7, s8}
}

// atNodes hands the values' mass to the nodes, and returns it with its field there. The product of
// the two is the summed distance over all ordered pairs.
func atNodes[T amount](n *ratioNodes, mass []T) (nodeMass, nodeField []float64) {
	if n.order != nil {
		mass = distinct.Pick(mass, n.order)
	}
	nodeMass, nodeField = make([]float64, len(n.nodes)), make([]float64, len(n.nodes))
	for _, p := range n.panels {
		if p.places == nil {
			for i, own := range mass[p.from:p.to] {
				nodeMass[p.firstNode+i] = float64(own)
			}
			continue
		}
		sums := powerSums(p.places, mass[p.from:p.to])
		for j := range chebyshev.lagrange {
			nodeMass[p.firstNode+j] = floats.Dot(chebyshev.lagrange[j][:], sums[:])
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

func (n *ratioNodes) spread(job *work.Job, mass, field []float64) {
	_, nodeField := atNodes(n, mass)
	for _, p := range n.panels {
		job.Check()
		if p.places == nil {
			copy(field[p.from:p.to], nodeField[p.firstNode:])
			continue
		}
		var polynomial [panelNodes]float64
		for j := range chebyshev.lagrange {
			floats.AddScaled(polynomial[:], nodeField[p.firstNode+j], chebyshev.lagrange[j][:])
		}
		for i, x := range p.places {
			value := 0.0
			for _, coefficient := range slices.Backward(polynomial[:]) {
				value = value*x + coefficient
			}
			field[p.from+i] = value
		}
	}
	if n.order != nil {
		copy(field, distinct.Pick(field, distinct.Invert(n.order)))
	}
}
