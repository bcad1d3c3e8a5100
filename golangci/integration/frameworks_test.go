package integration

import (
	"slices"
	"testing"
)

func TestAgreesOnFrameworks(t *testing.T) {
	c := newCheckout(t, "testdata/frameworks")
	want, got := c.standalone("./..."), c.lint("./...")
	if len(want) == 0 {
		t.Fatal("the standalone command found nothing")
	}
	for _, f := range want {
		if !slices.Contains(got, f) {
			t.Errorf("only the standalone command reports %v", f)
		}
	}
	for _, f := range got {
		if !slices.Contains(want, f) {
			t.Errorf("only golangci-lint reports %v", f)
		}
	}
}
