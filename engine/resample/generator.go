package resample

import (
	"encoding/binary"

	"gonum.org/v1/gonum/mathext/prng"
)

// generator is R's Mersenne Twister if it has one, and otherwise a replicate's own SplitMix64 stream.
type generator struct {
	twister *prng.MT19937
	words   prng.SplitMix64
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
	g.words.Seed(prng.NewSplitMix64(uint64(uint32(seed))<<32 | uint64(replicate)).Uint64())
}

// uniform is strictly between 0 and 1.
func (g *generator) uniform() float64 {
	if g.twister == nil {
		return (float64(g.words.Uint64()>>12) + 0.5) * 0x1p-52
	}
	return uniformOf(g.twister.Uint32())
}

func uniformOf(output uint32) float64 { return max(float64(output), 0.5) * 0x1p-32 }
