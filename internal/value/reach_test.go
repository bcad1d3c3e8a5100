package value

import "testing"

func TestReachEndsOnACycleThatItsVisitsSearchToo(t *testing.T) {
	cell := &Cell{}
	cell.value = Of(&Atom{Kind: Pointer, Cell: cell})
	outer, inner := 0, 0
	Reach(cell.value, func(*Atom, string, int) bool {
		Reach(cell.value, func(*Atom, string, int) bool { inner++; return true })
		outer++
		return outer < 10
	})
	if outer != 2 || inner != 4 {
		t.Errorf("made %d visits and %d within them, want 2 and 4", outer, inner)
	}
}
