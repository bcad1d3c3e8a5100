package kafkago

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/client"
	"github.com/kafkalint/kafkalint/internal/edit"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

type noSends struct{}

func (noSends) SendsOf(*model.Producer) []*model.Send { return nil }
func (noSends) HashOf(*model.Send) model.Scheme       { return "" }

// allocationsToFix counts those of making the fixes for a file with that many writers.
func allocationsToFix(t *testing.T, writers int) float64 {
	file, program := filepath.Join(t.TempDir(), "writers.go"), &model.Program{}
	lines := []string{"package p", `import "github.com/segmentio/kafka-go"`}
	for i := range writers {
		lines = append(lines, fmt.Sprintf("func writer%d() any { return &", i), `kafka.Writer{Topic: "t"} }`)
		program.Producers = append(program.Producers, &model.Producer{
			At:      source.Position{File: file, Line: len(lines), Column: 1},
			Options: []model.Option{{Name: acksField, Sound: model.Choice[bool]{Known: true}}},
		})
	}
	if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	return testing.AllocsPerRun(1, func() {
		kin, files := &client.Kin{}, &edit.Files{}
		kin.Add(program, noSends{})
		for _, p := range program.Producers {
			if fix(client.Repair{Remedy: model.RequireAcks, At: p.At, Producer: p, Kin: kin, Files: files}) == nil {
				t.Fatalf("no fix at %v", p.At)
			}
		}
	})
}

func TestWorkOfFixesIsLinear(t *testing.T) {
	if few, many := allocationsToFix(t, 20), allocationsToFix(t, 200); many > 12*few {
		t.Errorf("20 fixes take %.0f allocations, and 200 take %.0f", few, many)
	}
}
