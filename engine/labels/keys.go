package labels

import (
	"slices"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/work"
)

// Keys recodes a column of names so that its values are the distinct keys, in order of first appearance.
// It may share the column's codes.
func Keys(job *work.Job, column *data.Column) data.Column {
	if column.Compact && AreKeys(job, &column.Values) {
		return data.Column{Codes: column.Codes, Values: column.Values}
	}
	var keys data.Values
	var same []int32 // each value's position in keys
	if column.Values.AllNumbers() {
		var ranks [][]int32
		keys.Numbers, ranks = distinct.Rank(job, column.Values.Numbers)
		same = ranks[0]
	} else {
		var known distinct.Set
		same = make([]int32, column.Values.Len())
		known.Reserve(len(same))
		for i := range same {
			job.Tick(i)
			same[i] = data.Missing
			if key := Key(column.Values.At(i)); key != "" {
				same[i], _ = known.Add(key)
			}
		}
		keys.Texts = known.Texts
	}

	recoded := data.Column{Codes: make([]int32, column.Len())}
	numbers := slices.Repeat([]int32{data.Missing}, keys.Len())
	for row, code := range column.Codes {
		job.Tick(row)
		if code == data.Missing || same[code] == data.Missing {
			recoded.Codes[row] = data.Missing
			continue
		}
		key := same[code]
		if numbers[key] == data.Missing {
			numbers[key] = int32(recoded.Values.Len())
			if keys.AllNumbers() {
				recoded.Values.Numbers = append(recoded.Values.Numbers, keys.Numbers[key])
			} else {
				recoded.Values.Texts.Append(keys.Texts.At(int(key)))
			}
		}
		recoded.Codes[row] = numbers[key]
	}
	return recoded
}

// AreKeys tells whether every value is already its own Key.
func AreKeys(job *work.Job, values *data.Values) bool {
	plain := IsASCII(distinct.View(values.Texts.Bytes))
	for i := range values.Texts.Len() {
		job.Tick(i)
		text := values.Texts.At(i)
		if last := len(text) - 1; plain && last >= 0 && text[0] > ' ' && text[last] > ' ' && (text[last] != '0' || text[0] > '9') {
			continue // nothing to trim, and no number with a point and zeros
		}
		if text == "" || Key(values.At(i)) != text {
			return false
		}
	}
	return values.Mixed == nil
}

// SortKeys returns the order of distinct keys: that of a factor's levels, or else sorted.
func SortKeys(job *work.Job, keys []string, origin *data.Column) []int32 {
	if origin.Factor {
		places := map[string]int{}
		for i := origin.Values.Len() - 1; i >= 0; i-- {
			places[Key(origin.Values.At(i))] = i
		}
		order := distinct.Sequence(len(keys))
		distinct.SortFunc(job, order, func(a, b int32) int { return places[keys[a]] - places[keys[b]] })
		return order
	}
	scale := Scale{Names: keys, Numbers: NumbersOf(keys)}
	return scale.SortedOrder(job)
}
