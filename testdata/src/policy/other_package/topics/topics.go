package topics

const (
	Turns    = "ludo.turns"          //kafkalint:ordered
	Receipts = "ludo.payment-copies" //kafkalint:unordered
)
