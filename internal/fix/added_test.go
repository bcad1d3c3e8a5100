package fix

import (
	"context"
	"testing"

	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/source"
)

func TestApplyTakesBackDependentFixesTogether(t *testing.T) {
	blamed, partner := newFile(t, "OLD"), newFile(t, "OLD")
	messages := []source.Position{{File: blamed, Line: 1}, {File: partner, Line: 1}}
	outcome, err := Apply(t.Context(), func(ctx context.Context) (checked Checked, _ error) {
		for _, at := range messages {
			one, _ := replacing(t, at.File, "OLD", "NEW")(ctx)
			for _, f := range one.Wanted {
				f.Fix.Moves, f.Fix.Needs = at, messages
				checked.Wanted = append(checked.Wanted, f)
			}
		}
		if len(checked.Wanted) == 0 {
			checked.All = []finding.Finding{{Rule: "hotkey", At: messages[0]}}
		}
		return checked, nil
	})
	if err != nil || len(outcome.Undone) != 2 {
		t.Errorf("got %+v, %v", outcome, err)
	}
	wantValue(t, blamed, "OLD")
	wantValue(t, partner, "OLD")
}
