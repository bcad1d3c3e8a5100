// Package match finds which items of two lists are the same thing.
package match

import "slices"

// Pairs gives, for each item of xs, the index of its partner in ys, or -1.
// Every item is a list of equally many keys, best first: items pair up by their
// first keys, those left over by their second, and so on. A zero key never pairs.
func Pairs[K comparable](xs, ys [][]K) []int {
	partners := slices.Repeat([]int{-1}, len(xs))
	if len(xs) == 0 {
		return partners
	}
	taken := make([]bool, len(ys))
	var none K
	for round := range xs[0] {
		free := map[K][]int{}
		for j, keys := range ys {
			if !taken[j] && keys[round] != none {
				free[keys[round]] = append(free[keys[round]], j)
			}
		}
		for i, keys := range xs {
			if candidates := free[keys[round]]; partners[i] < 0 && len(candidates) > 0 {
				partners[i], taken[candidates[0]] = candidates[0], true
				free[keys[round]] = candidates[1:]
			}
		}
	}
	return partners
}
