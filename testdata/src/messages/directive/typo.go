// Package typo has a misspelt directive and a sound one.
package typo

/* want "directive: \\Qunknown directive \"kafkalint:orderd\"; did you mean //kafkalint:ordered?\\E$" */ //kafkalint:orderd
const Misspelt = "typo.drafts"

//kafkalint:ordered
const Sound = "typo.proofs"
