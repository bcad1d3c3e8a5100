package conformance

import (
	"slices"

	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/kafkalint/kafkalint/conformance/scenario"
	"github.com/kafkalint/kafkalint/internal/hashing"
	"github.com/kafkalint/kafkalint/internal/model"
)

// schemesOf returns the schemes that would explain where the records landed.
// Only least-backup, which follows the client's buffers, is not told from its neighbours.
func schemesOf(records []*kgo.Record) []model.Scheme {
	every := func(test func(i, partition int) bool) bool {
		for i, r := range records {
			if !test(i, int(r.Partition)) {
				return false
			}
		}
		return true
	}
	for _, hash := range model.Hashes {
		if every(func(i, p int) bool { return p == hashing.Partition(hash, records[i].Key, partitions) }) {
			return []model.Scheme{hash}
		}
	}

	used, switches := map[int32]bool{}, 0
	for i, r := range records {
		used[r.Partition] = true
		if i > 0 && r.Partition != records[i-1].Partition {
			switches++
		}
	}
	var load [partitions]int
	onLightest := func(i, p int) bool {
		lightest := load[p] == slices.Min(load[:])
		load[p] += len(records[i].Key) + len(records[i].Value)
		return lightest
	}
	switch {
	case every(func(_, p int) bool { return p == scenario.Chosen }):
		return []model.Scheme{model.Manual, model.Sticky, model.LeastBackup} // which may have stuck there by chance
	case switches < len(records)/4:
		return []model.Scheme{model.Sticky, model.LeastBackup}
	case every(func(i, p int) bool { return p == int(records[i%distinctKeys].Partition) }):
		return []model.Scheme{model.Other}
	case len(used) == partitions && every(func(i, p int) bool { return p == int(records[i%partitions].Partition) }):
		return []model.Scheme{model.RoundRobin}
	case every(onLightest):
		return []model.Scheme{model.LeastBytes}
	}
	return []model.Scheme{model.Random, model.LeastBackup}
}
