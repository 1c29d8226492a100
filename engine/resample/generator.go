package resample

import (
	"encoding/binary"

	"gonum.org/v1/gonum/mathext/prng"
)

// generator is R's Mersenne Twister if it has one, and otherwise a replicate's own SplitMix64 stream.
type generator struct {
	twister *prng.MT19937
	state   uint64
}

// splitMix is a step of SplitMix64 (Steele, Lea and Flood 2014). gonum's keeps its state in memory,
// which costs a fifth of a large bootstrap.
func splitMix(state uint64) (next, word uint64) {
	next = state + 0x9e3779b97f4a7c15
	word = (next ^ next>>30) * 0xbf58476d1ce4e5b9
	word = (word ^ word>>27) * 0x94d049bb133111eb
	return next, word ^ word>>31
}

// seededAsR is in the state that set.seed(seed) leaves.
func seededAsR(seed int64) *generator {
	const warmUp, stateWords = 51, 624
	state := make([]byte, 0, 4*(stateWords+1))
	scrambled := uint32(seed)
	for step := range warmUp + stateWords {
		if scrambled = 69069*scrambled + 1; step >= warmUp {
			state = binary.BigEndian.AppendUint32(state, scrambled)
		}
	}
	twister := prng.NewMT19937()
	if err := twister.UnmarshalBinary(binary.BigEndian.AppendUint32(state, stateWords)); err != nil {
		panic(err)
	}
	return &generator{twister: twister}
}

// seedReplicate starts the stream of one replicate, which no other replicate's use can change.
func (g *generator) seedReplicate(seed int64, replicate int) {
	_, g.state = splitMix(uint64(uint32(seed))<<32 | uint64(replicate))
}

// uniform is strictly between 0 and 1.
func (g *generator) uniform() float64 {
	if g.twister == nil {
		var word uint64
		g.state, word = splitMix(g.state)
		return (float64(int64(word>>12)) + 0.5) * 0x1p-52
	}
	return uniformOf(g.twister.Uint32())
}

func uniformOf(output uint32) float64 { return max(float64(output), 0.5) * 0x1p-32 }
