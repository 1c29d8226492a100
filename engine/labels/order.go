package labels

import (
	"fmt"
	"slices"

	"hragree/engine/data"
	"hragree/engine/distinct"
)

// order lists the codes in the scale's order, and records where that order comes from.
func (u *unifier) order(scale *Scale, columns []data.Column, recode [][]int32) []int32 {
	if scale.Sets {
		return scale.SortedOrder(u.job)
	}
	if u.options.Categories != nil {
		scale.Order = Categories
		return distinct.Sequence(scale.Len())
	}
	var chains [][]int32
	for j := range columns {
		if columns[j].Factor || u.options.Listed && !scale.AllNumbers() {
			chains = append(chains, recode[j])
		}
	}
	if chains == nil {
		return scale.SortedOrder(u.job)
	}
	scale.Order = Levels
	if u.options.Listed {
		scale.Order = Listed
	}
	return mergeOrders(scale, chains)
}

// mergeOrders sorts the labels so that every chain keeps its order (Kahn 1962). Where the chains leave
// a choice or conflict, it goes on by first appearance and says so in scale.Unclear.
func mergeOrders(scale *Scale, chains [][]int32) []int32 {
	followers, waiting := make([][]int32, scale.Len()), make([]int, scale.Len())
	lastChain := make([]int, scale.Len())
	for number, chain := range chains {
		previous := data.Missing
		for _, code := range chain {
			if code == data.Missing || lastChain[code] == number+1 {
				continue
			}
			lastChain[code] = number + 1
			if previous != data.Missing {
				followers[previous] = append(followers[previous], code)
				waiting[code]++
			}
			previous = code
		}
	}
	var ready, undeclared []int32
	for code := range int32(scale.Len()) {
		if lastChain[code] == 0 {
			undeclared = append(undeclared, code)
		} else if waiting[code] == 0 {
			ready = append(ready, code)
		}
	}
	order := make([]int32, 0, scale.Len())
	for ; len(ready) > 0; ready = ready[1:] {
		if len(ready) > 1 && scale.Unclear == "" {
			scale.Unclear = fmt.Sprintf("the coders' levels leave the order of %s open", scale.Quote(ready[:2]))
		}
		order = append(order, ready[0])
		for _, follower := range followers[ready[0]] {
			if waiting[follower]--; waiting[follower] == 0 {
				ready = append(ready, follower)
			}
		}
	}
	var conflicting []int32
	for code, count := range waiting {
		if count > 0 {
			conflicting = append(conflicting, int32(code))
		}
	}
	if conflicting != nil {
		scale.Unclear = fmt.Sprintf("the coders' levels conflict on the order of %s", scale.Quote(conflicting))
	} else if undeclared != nil {
		scale.Unclear = fmt.Sprintf("no coder's levels include %s", scale.Quote(undeclared))
	}
	return slices.Concat(order, conflicting, undeclared)
}
