package checkout

import "testing"

func TestIllustrates(t *testing.T) {
	for _, test := range []struct {
		pkg, library string
		want         bool
	}{
		{"example.com/bus/examples/basic", "example.com/bus", true},
		{"example.com/bus/_example", "example.com/bus/retry", true},
		{"example/examples/basic", "example/bus", true},
		{"example.com/bus/example", "example.com/bus/examples", true},
		{"example.com/bus/cmd/busd", "example.com/bus", false},
		{"example.com/bus/examples/basic", "example.com/bus/examples/shared", false},
		{"example/cmd", "example", false},
	} {
		if got := Illustrates(test.pkg, test.library); got != test.want {
			t.Errorf("Illustrates(%q, %q) = %t", test.pkg, test.library, got)
		}
	}
}
