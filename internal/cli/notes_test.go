package cli

import (
	"strings"
	"testing"
)

func TestKafkaCodeOutsideTheBuildIsNamed(t *testing.T) {
	const leftOut = "build constraints leave out"
	p := newDepot(t)
	file := func(constraint, imported string) string {
		return "//go:build " + constraint + "\n\npackage main\n\nimport _ \"" + imported + "\"\n"
	}
	p.write("cmd/billing/plain.go", file("broker", "os"))
	p.write("cmd/billing/generate.go", file("linux && ignore", "github.com/segmentio/kafka-go"))
	p.write("cmd/billing/wire.go", file("wireinject || tools", "github.com/segmentio/kafka-go"))
	p.write("cmd/billing/old.go", strings.Replace(file("ignore", "github.com/segmentio/kafka-go"), "//go:build", "// +build", 1))
	p.write("cmd/billing/broker_test.go", file("broker", "github.com/segmentio/kafka-go"))
	_, stderr := p.run(clean, "-rules=acks")
	wantAbsent(t, stderr, leftOut)

	p.write("cmd/billing/broker.go", file("broker || tools\n// +build ignore", "github.com/segmentio/kafka-go"))
	p.write("tool.go", file("broker", "github.com/segmentio/kafka-go")) // the only one of its package
	for _, line := range []string{"-rules=acks", "inventory"} {
		_, stderr = p.run(clean, line)
		wantParts(t, stderr, leftOut+" the Kafka code in tool.go and 1 other file")
	}
	p.commit()
	_, stderr = p.run(clean, "review -dry-run -base=HEAD")
	if strings.Count(stderr, leftOut) != 1 {
		t.Errorf("want one note, and none for the base, in:\n%s", stderr)
	}
	for _, line := range []string{"-rules=acks -tags=broker", "-rules=acks ./cmd/shipping", "-rules=acks cmd/billing/main.go"} {
		_, stderr = p.run(clean, line)
		wantAbsent(t, stderr, leftOut)
	}

	p.write("cmd/shipping/goka.go", file("broker", "github.com/lovoo/goka"))
	_, stderr = p.run(clean, "-rules=acks ./cmd/shipping")
	wantParts(t, stderr, leftOut+" the Kafka code in cmd/shipping/goka.go;")

	p.write(".kafkalint.yml", "exclude: [tool.go, cmd]")
	_, stderr = p.run(clean, "-rules=acks")
	wantAbsent(t, stderr, leftOut)
}

func TestANoteOfSeveralLinesHoldsNoWorkflowCommand(t *testing.T) {
	var out strings.Builder
	note(&out, []string{"first\n::error::second"})
	wantEqual(t, out.String(), "first\n\\::error::second\n")
}
