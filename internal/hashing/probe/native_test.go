package probe_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/hashing"
	"github.com/kafkalint/kafkalint/internal/model"
)

// nativeProbe is a call for a compiled program to make.
type nativeProbe struct {
	Package, Name string
	Key           []byte
	Partitions    int
}

// runNatively compiles and runs a program that reads and writes JSON.
func runNatively(t *testing.T, dir, program string, input, output any) {
	t.Helper()
	text, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.Command("go", "run", program)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, bytes.NewReader(text), &stderr
	if text, err = cmd.Output(); err != nil {
		t.Fatalf("%v: %s", err, &stderr)
	}
	if err := json.Unmarshal(text, output); err != nil {
		t.Fatal(err)
	}
}

func randomKey(r *rand.Rand, length int) []byte {
	key := make([]byte, length)
	for i := range key {
		key[i] = byte(r.Uint32())
	}
	return key
}

// claim is what a verdict says that a probe gives: a partition, or part of a panic's text.
type claim struct {
	nativeProbe
	result string
}

// claimsOf lists the verdict's counterexamples, and samples of the agreement that it asserts.
func claimsOf(t *testing.T, f fixture, p model.Partitioner) (claims []claim) {
	add := func(key string, partitions int, result any) {
		claims = append(claims, claim{nativeProbe{f.pkg, f.name, []byte(key), partitions}, fmt.Sprint(result)})
	}
	if p.Scheme.Hashes() {
		r := rand.New(rand.NewPCG(3, 5))
		for length := 1; length <= 40; length++ {
			key, partitions := randomKey(r, length), 1+r.IntN(50)
			add(string(key), partitions, hashing.Partition(p.Scheme, key, partitions))
		}
	}
	if p.Custom == nil {
		return claims
	}
	for _, m := range p.Custom.Mismatches {
		if m.Partitions == 0 {
			continue
		}
		if want := hashing.Partition(m.Reference, []byte(m.Key), m.Partitions); m.Want != want || m.Got == want {
			t.Errorf("%s/%s: %+v is no counterexample", f.pkg, f.name, m)
		}
		add(m.Key, m.Partitions, m.Got)
	}
	example := regexp.MustCompile(`^(?:returns partition (-?\d+),.*|panics on partitions(\[-?\d+\])|(divides by zero)) with (one|\d+) partitions? \(key (".*")\)$`)
	if parts := example.FindStringSubmatch(p.Custom.Defect); parts != nil {
		partitions, _ := strconv.Atoi(strings.Replace(parts[4], "one", "1", 1))
		key, _ := strconv.Unquote(parts[5])
		add(key, partitions, parts[1]+parts[2]+strings.Replace(parts[3], "divides", "divide", 1))
	}
	return claims
}

// The fixtures are compiled with the real clients, so this checks the models of the built-in partitioners too.
func TestClaimsHoldNatively(t *testing.T) {
	t.Parallel()
	var claims []claim
	var probes []nativeProbe
	for _, f := range fixtures(t) {
		p, _ := f.examine()
		claims = append(claims, claimsOf(t, f, p)...)
	}
	for _, c := range claims {
		probes = append(probes, c.nativeProbe)
	}
	var results []string
	runNatively(t, fixtureDir, "./run", probes, &results)
	for i, c := range claims {
		_, err := strconv.Atoi(c.result)
		if isPanic := err != nil; results[i] != c.result && !(isPanic && strings.Contains(results[i], c.result)) {
			t.Errorf("%s/%s: key %q with %d partitions gives %s, not %s", c.Package, c.Name, c.Key, c.Partitions, results[i], c.result)
		}
	}
	t.Logf("%d claims", len(claims))
	for _, kind := range []string{"divide by zero", "[-", "-"} {
		if !slices.ContainsFunc(claims, func(c claim) bool { return strings.HasPrefix(c.result, kind) }) {
			t.Errorf("no claim of a result like %q was checked", kind)
		}
	}
}
