package carrier

import (
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
)

// A package that is in the program anyway would be in it twice, and go vet has no summary of a large one.
func TestANamedCarrierIsASmallLibraryToo(t *testing.T) {
	const named = "gocloud.dev/internal/openurl"
	driver := Package{Path: "driver", Module: "driver", Role: ir.Wrapper, Imports: []string{"client"}}
	for _, test := range []struct {
		role       ir.Role
		fits, want bool
	}{{ir.Library, true, true}, {ir.Library, false, false}, {ir.Own, true, false}} {
		pkg := Package{Path: named, Module: "gocloud.dev", Role: test.role, Fits: func() bool { return test.fits }}
		if got := Choose([]Package{pkg, driver}, func(path string) bool { return path == "client" })[named]; got != test.want {
			t.Errorf("%+v: chosen is %t", test, got)
		}
	}
}
