package ratings

// digits spell an item's key as one small number, where the possible keys are few, and so save hashing it.
type digits struct {
	worth    []int32 // by label, or by coder and label
	byCoder  bool
	possible int // 0 where they are too many
}

func (r *Ratings) mostKeys() int { return min(1<<15, r.Len()) }

// rowDigits has a digit for each coder: the label + 1.
func (r *Ratings) rowDigits() digits {
	d := digits{byCoder: true, possible: 1}
	for range r.Coders {
		if d.possible*(r.Scale.Len()+1) > r.mostKeys() {
			return digits{}
		}
		for label := range r.Scale.Len() {
			d.worth = append(d.worth, int32((label+1)*d.possible))
		}
		d.possible *= r.Scale.Len() + 1
	}
	return d
}

// tallyDigits has a digit for each label: how often it was given.
func (r *Ratings) tallyDigits() digits {
	if r.Times != nil || r.Scale.Len() > 15 {
		return digits{}
	}
	d, radix := digits{possible: 1}, r.MostLabels()+1
	for range r.Scale.Len() {
		if d.worth, d.possible = append(d.worth, int32(d.possible)), d.possible*radix; d.possible > r.mostKeys() {
			return digits{}
		}
	}
	return d
}

// add spells the items from the first on.
func (d digits) add(r *Ratings, first int, spelled []int32) {
	from, labels := r.Start[first], int32(r.Scale.Len())
	for i, to := range r.Start[first+1:][:len(spelled)] {
		var sum int32
		if d.byCoder {
			for at, coder := range r.Coder[from:to] {
				sum += d.worth[coder*labels+r.Label[int(from)+at]]
			}
		} else {
			for _, label := range r.Label[from:to] {
				sum += d.worth[label]
			}
		}
		spelled[i], from = sum, to
	}
}
