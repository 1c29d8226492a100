package resample

import "math"

// Products are wrapped in float64() where a fused multiply-add, which some machines have, could
// change a draw.

// chance is a binomial's probability, folded to at most one half.
type chance struct {
	p, q, odds float64
	mirrored   bool
}

func newChance(probability float64) chance {
	p := min(probability, 1-probability)
	return chance{p: p, q: 1 - p, odds: p / (1 - p), mirrored: probability > 0.5}
}

// byInversion tells which of the two algorithms draws n trials.
func (c *chance) byInversion(n float64) bool { return n*c.p < 30 }

// none is the probability of no success in n trials.
func (c *chance) none(n float64) float64 {
	if n > SmallSample {
		return math.Exp(n * math.Log1p(-c.p)) // q itself has lost p's digits where n is huge
	}
	power := 1.0
	for left, square := int(n), c.q; left > 0; left, square = left>>1, square*square {
		power *= [2]float64{1, square}[left&1]
	}
	return power
}

func (c *chance) unfold(successes, n float64) float64 {
	if c.mirrored {
		return n - successes
	}
	return successes
}

func (c *chance) draw(g *generator, n float64) float64 {
	if c.byInversion(n) {
		return c.unfold(c.invert(g, n, g.uniform()), n)
	}
	if g.twister == nil {
		return c.unfold(c.transform(g, n), n)
	}
	return c.unfold(c.reject(g, n), n)
}

// transform is BTRS (Hörmann 1993), rejection under a transformed uniform, which has far less to set up than BTPE.
func (c *chance) transform(g *generator, n float64) float64 {
	mean := float64(n * c.p)
	deviation := math.Sqrt(mean * c.q)
	b := 1.15 + float64(2.53*deviation)
	a := -0.0873 + float64(0.0248*b) + float64(0.01*c.p)
	for {
		u, v := g.uniform()-0.5, g.uniform()
		edge := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*a/edge+b)*u) + 0.5 + mean)
		if edge >= 0.07 && float64(v*b) <= float64(0.92*b)-4.2 {
			return k
		}
		if k >= 0 && k <= n && c.accepts(g, n, math.Floor(mean+c.p), k, v*(2.83+5.1/b)*deviation/(a/(edge*edge)+b)) {
			return k
		}
	}
}

// after is the probability of k + 1 successes, from that of k.
func (c *chance) after(mass, k, n float64) float64 {
	return float64(mass * (c.odds*(n+1)/(k+1) - c.odds))
}

// invert walks up the distribution function to u. A walk that rounding sends far into the tail starts again.
func (c *chance) invert(g *generator, n, u float64) float64 {
	const farthest = 111
	for ; ; u = g.uniform() {
		for k, mass := 0.0, c.none(n); k <= min(n, farthest); k++ {
			if u < mass {
				return k
			}
			u, mass = u-mass, c.after(mass, k, n)
		}
	}
}

// reject is BTPE (Kachitvichyanukul and Schmeiser 1988), which R uses: a triangle, two parallelograms and two
// exponential tails cover the distribution.
func (c *chance) reject(g *generator, n float64) float64 {
	mean := float64(n * c.p)
	peak := mean + c.p
	mode, variance := math.Floor(peak), mean*c.q
	triangle := math.Floor(float64(2.195*math.Sqrt(variance))-float64(4.6*c.q)) + 0.5
	middle := mode + 0.5
	left, right := middle-triangle, middle+triangle
	height := 0.134 + 20.5/(15.3+mode)
	rate := func(slope float64) float64 { return slope * (1 + 0.5*slope) }
	leftRate, rightRate := rate((peak-left)/(peak-float64(left*c.p))), rate((right-peak)/(right*c.q))
	body := float64(triangle * (1 + height + height))
	withLeftTail := body + height/leftRate
	whole := withLeftTail + height/rightRate
	for {
		u, v := float64(g.uniform()*whole), g.uniform()
		var k float64
		switch {
		case u <= triangle:
			return math.Floor(middle - float64(triangle*v) + u)
		case u <= body:
			x := left + (u-triangle)/height
			if v = float64(v*height) + 1 - math.Abs(middle-x)/triangle; v > 1 || v <= 0 {
				continue
			}
			k = math.Floor(x)
		case u <= withLeftTail:
			k = math.Floor(left + math.Log(v)/leftRate)
			v *= (u - body) * leftRate
		default:
			k = math.Floor(right - math.Log(v)/rightRate)
			v *= (u - withLeftTail) * rightRate
		}
		if k >= 0 && k <= n && c.accepts(g, n, mode, k, v) {
			return k
		}
	}
}

// accepts tells whether v is at most P(k) / P(mode).
func (c *chance) accepts(g *generator, n, mode, k, v float64) bool {
	variance, distance := n*c.p*c.q, math.Abs(k-mode)
	isFar := distance >= variance/2-1
	if g.twister != nil && (distance <= 20 || isFar) { // as R does; the logs are quicker
		rise, above, below := c.odds*(n+1), 1.0, 1.0
		for i := min(mode, k) + 1; i <= max(mode, k); i++ {
			above, below = above*(rise-float64(c.odds*i)), below*i
			if below > 1e200 {
				above, below = above/below, 1
			}
		}
		if k < mode {
			return v*above <= below
		}
		return v*below <= above
	}
	// The log ratio is within slack of the normal curve's.
	slack := distance / variance * ((distance*(distance/3+0.625)+1.0/6)/variance + 0.5)
	normal, logV := -distance*distance/(2*variance), math.Log(v)
	if !isFar && (logV < normal-slack || logV > normal+slack) {
		return logV < normal
	}
	atMode := stirling(mode+1) + stirling(n+1-mode)
	atK := stirling(k+1) + stirling(n+1-k)
	if g.twister == nil {
		atK = -atK // the paper, and R after it, add these two terms, which belong in the denominator
	}
	return logV <= (mode+0.5)*math.Log1p((mode-k)/(k+1))+(n-mode+0.5)*math.Log1p((k-mode)/(n+1-k))+
		(k-mode)*math.Log((n+1-k)*c.p/((k+1)*c.q))+atMode+atK
}

// stirling is the series by which log Gamma(x) exceeds Stirling's formula.
func stirling(x float64) float64 {
	square := x * x
	return (1.0/12 - (1.0/360-(1.0/1260-(1.0/1680-1.0/1188/square)/square)/square)/square) / x
}
