package ratings

import (
	"slices"

	"hragree/engine/data"
	"hragree/engine/distinct"
	"hragree/engine/fault"
	"hragree/engine/labels"
	"hragree/engine/work"
)

// ReadPaired reads columns that are paired by position, unless their row names say otherwise.
func ReadPaired(job *work.Job, names []string, sources []data.Source, remarks *fault.Remarks) ([]data.Column, error) {
	columns, err := data.ReadAll(job, sources...)
	if err != nil {
		return nil, err
	}
	var known distinct.Set
	var firstName string
	var firstIDs []int32
	for j, source := range sources {
		indexed, ok := source.(data.Indexed)
		if !ok {
			continue
		}
		index, err := indexed.Index.Read(job)
		if err != nil {
			return nil, err
		}
		before := known.Len()
		ids := make([]int32, index.Len())
		for row := range ids {
			job.Tick(row)
			ids[row], _ = known.Add(labels.Key(index.At(row)))
		}
		if firstIDs == nil {
			firstName, firstIDs = names[j], ids
			continue
		}
		moved := false
		for row, id := range ids {
			moved = moved || int(id) < before && (row >= len(firstIDs) || id != firstIDs[row])
		}
		if moved && known.Len() == before {
			return nil, fault.Setting("The indexes of `%s` and `%s` hold the same ids in another order, so their labels would be paired wrongly. "+
				"Align them with %[2]s.reindex(%[1]s.index), or pair them by position with .to_numpy().", firstName, names[j])
		}
		if moved && slices.ContainsFunc(ids, func(id int32) bool { return int(id) < before }) {
			remarks.Warn("The indexes of `%s` and `%s` share some ids, in other rows; the labels were paired by position. "+
				"To pair them by id, use %[1]s.align(%[2]s).", firstName, names[j])
		}
	}
	return columns, nil
}
