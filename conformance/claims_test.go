package conformance

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/kafkalint/kafkalint/internal/model"
)

type place struct {
	File string
	Line int
}

type producerClaim struct {
	place
	Partitioner         model.Scheme
	Idempotent, Retries string
	Acks                model.Acks
	Custom              []struct {
		Verified bool
		Equals   model.Scheme
	}
}

// scheme is what kafkalint says becomes of keyed messages.
func (c producerClaim) scheme() model.Scheme {
	switch {
	case c.Partitioner != model.Other:
		return c.Partitioner
	case len(c.Custom) != 1 || !c.Custom[0].Verified:
		return "not verified"
	case c.Custom[0].Equals != "":
		return c.Custom[0].Equals
	}
	return model.Other
}

// claims is what kafkalint says about one scenario.
type claims struct {
	producers  []producerClaim
	rejections []string
}

// buildLinter builds kafkalint from this checkout.
func buildLinter(t *testing.T) string {
	binary := filepath.Join(t.TempDir(), "kafkalint.exe")
	build := exec.Command("go", "build", "-o", binary, "./cmd/kafkalint")
	build.Dir = ".."
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building kafkalint: %v\n%s", err, output)
	}
	return binary
}

// readClaims runs kafkalint on the scenarios.
// The result has an entry for each function that has a scenario's name.
func readClaims(t *testing.T) map[string]*claims {
	binary := buildLinter(t)
	var output struct {
		Producers []producerClaim
		Findings  []struct {
			place
			Rule, Message string
			Related       []place
		}
	}
	runJSON(t, &output, binary, "inventory", "-format=json", "./scenario")
	runJSON(t, &output, binary, "-format=json", "./scenario")

	byName, byLine := functionsOf(t, "scenario/*.go")
	for _, producer := range output.Producers {
		c := byLine[producer.place]
		if c == nil {
			t.Fatalf("kafkalint lists a producer outside every scenario, at %v", producer.place)
		}
		c.producers = append(c.producers, producer)
	}
	for _, finding := range output.Findings {
		if finding.Rule != "badconfig" {
			continue
		}
		places := append([]place{finding.place}, finding.Related...)
		i := slices.IndexFunc(places, func(p place) bool { return byLine[p] != nil })
		if i < 0 {
			t.Errorf("kafkalint reports outside every scenario, at %v: %s", finding.place, finding.Message)
			continue
		}
		byLine[places[i]].rejections = append(byLine[places[i]].rejections, finding.Message)
	}
	return byName
}

func runJSON(t *testing.T, into any, binary string, args ...string) {
	var stderr bytes.Buffer
	command := exec.Command(binary, args...)
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil && command.ProcessState.ExitCode() != 1 { // 1 means findings
		t.Fatalf("kafkalint %v: %v\n%s", args, err, &stderr)
	}
	if err := json.Unmarshal(stdout, into); err != nil {
		t.Fatalf("kafkalint %v: %v\n%s", args, err, &stderr)
	}
}

// functionsOf gives each scenario in some files an empty claims value, found by its name or by any of its lines.
func functionsOf(t *testing.T, glob string) (map[string]*claims, map[place]*claims) {
	files, err := filepath.Glob(glob)
	if err != nil {
		t.Fatal(err)
	}
	byName, byLine := map[string]*claims{}, map[place]*claims{}
	fset := token.NewFileSet()
	for _, name := range files {
		file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.IsExported() && f.Type.Params.NumFields() == 1 {
				byName[f.Name.Name] = new(claims)
				for line := fset.Position(f.Pos()).Line; line <= fset.Position(f.End()).Line; line++ {
					byLine[place{filepath.ToSlash(name), line}] = byName[f.Name.Name]
				}
			}
		}
	}
	return byName, byLine
}
