package keys

import "slices"

// spread is how each placer distributes a tally.
type spread struct {
	load       [len(placers)][]int // messages by partition
	unlikeJava [len(placers)]int   // keys
}

func measure(keys *tally, partitions int) spread {
	var s spread
	for i := range placers {
		s.load[i] = make([]int, partitions)
	}
	for key, messages := range keys.all {
		var places [len(placers)]int
		for i, p := range placers {
			places[i] = p.place(key, partitions)
			if places[i] != anywhere {
				s.load[i][places[i]] += messages
			}
			if places[i] != places[0] {
				s.unlikeJava[i]++
			}
		}
	}
	return s
}

// busiest returns, in order, up to n partitions with the highest load under any placer, and the highest load of all.
func (s spread) busiest(n int) (partitions []int, peak int) {
	highest := make([]int, len(s.load[0]))
	for partition := range highest {
		partitions = append(partitions, partition)
		for _, load := range s.load {
			highest[partition] = max(highest[partition], load[partition])
		}
	}
	slices.SortStableFunc(partitions, func(a, b int) int { return highest[b] - highest[a] })
	partitions = partitions[:min(n, len(partitions))]
	slices.Sort(partitions)
	return partitions, slices.Max(highest)
}

// movement is what changes partition when a topic grows.
type movement struct{ keys, messages int }

func grow(keys *tally, p placer, from, to int) movement {
	var moved movement
	for key, messages := range keys.all {
		if p.place(key, from) != p.place(key, to) {
			moved.keys++
			moved.messages += messages
		}
	}
	return moved
}
