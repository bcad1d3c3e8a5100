package probe_test

import (
	"bytes"
	"fmt"
	"go/scanner"
	"go/token"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/client/franz"
	"github.com/kafkalint/kafkalint/internal/hashing"
	"github.com/kafkalint/kafkalint/internal/hashing/eval/evaltest"
	"github.com/kafkalint/kafkalint/internal/hashing/probe"
	"github.com/kafkalint/kafkalint/internal/model"
)

const mutantCount = 250

// correctHasher is the body of a func(key []byte, n int) int that agrees with Java.
const correctHasher = `
	var m, r uint32 = 0x5bd1e995, 24
	size := len(key)
	h := 0x9747b28c ^ uint32(size)
	i := 0
	for ; i+4 <= size; i += 4 { /*loop*/
		k := uint32(key[i]) | uint32(key[i+1])<<8 | uint32(key[i+2])<<16 | uint32(key[i+3])<<24
		k *= m
		k ^= k >> r
		k *= m
		h *= m
		h ^= k
	}
	switch size % 4 {
	case 3:
		h ^= uint32(key[i+2]&0xff) << 16
		fallthrough
	case 2:
		h ^= uint32(key[i+1]&0xff) << 8
		fallthrough
	case 1:
		h ^= uint32(key[i] & 0xff)
		h *= m
	}
	h ^= h >> 13
	h *= m
	h ^= h >> 15
	return int(h&0x7fffffff) % n
`

// replacements returns the tokens that may be written by mistake for this one.
func replacements(text string) []string {
	if number, err := strconv.ParseInt(text, 0, 64); err == nil {
		return []string{fmt.Sprint(number + 1), fmt.Sprint(number - 1), fmt.Sprint(number / 2), fmt.Sprint(number*2 + 1), "0"}
	}
	for _, family := range []string{
		"+ - * / % & | ^ << >> &^", "+= -= *= ^= |= &= =", "< <= == != > >=", "h k m r", "i size n", "int int8 int16 int32 uint16", "fallthrough break",
	} {
		if members := strings.Fields(family); slices.Contains(members, text) {
			return members
		}
	}
	return nil
}

// mutations returns every body that differs from correctHasher in one token, compilable or not.
func mutations() (bodies []string) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(correctHasher))
	s.Init(file, []byte(correctHasher), nil, 0)
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		if text == "" {
			text = tok.String()
		}
		for _, other := range replacements(text) {
			if at := file.Offset(pos); other != text {
				bodies = append(bodies, correctHasher[:at]+" "+other+" "+correctHasher[at+len(text):])
			}
		}
	}
	slices.Sort(bodies)
	return slices.Compact(bodies)
}

// examineHasher returns the verdict on the body, installed in franz-go, or false if it does not compile.
func examineHasher(body string) (model.Partitioner, bool) {
	prog, err := evaltest.Source("package p; func Hasher(key []byte, n int) int {"+body+"}", nil)
	if err != nil {
		return model.Partitioner{}, false
	}
	return probe.Examine(prog, franz.Dialect(), stickyKey(funcRef("p", "Hasher")))
}

// What a mutant does. The first that applies is its behaviour.
const (
	hangs      = "hangs"
	ignoresKey = "ignores the key"
	differs    = "differs"
	panics     = "panics"
	agrees     = "agrees"
)

func evaluatedBehaviour(c *model.Custom) string {
	switch {
	case strings.Contains(c.Unverified, "more steps"):
		return hangs
	case c.Unverified == "" && !c.ReadsKey:
		return ignoresKey
	case slices.ContainsFunc(c.Mismatches, func(m model.Mismatch) bool { return m.Reference == model.Murmur2 }):
		return differs
	case strings.HasPrefix(c.Unverified+c.Defect, "panics") || strings.HasPrefix(c.Unverified+c.Defect, "divides by zero"):
		return panics
	case c.Unverified+c.Defect == "":
		return agrees
	}
	return c.Unverified + c.Defect
}

// mutantRunner runs every mutant on common probes and on its own, and writes the results.
const mutantRunner = `package main

import ("encoding/json"; "fmt"; "os")

type probe struct { Key []byte; Partitions int }

var fuel int

func loop() { if fuel--; fuel < 0 { panic("hangs") } }

func run(mutant func([]byte, int) int, p probe) (result string) {
	defer func() {
		if r := recover(); r == "hangs" { result = "hangs" } else if r != nil { result = "panics" }
	}()
	fuel = 20000
	return fmt.Sprint(mutant(p.Key, p.Partitions))
}

func main() {
	var in struct { Common []probe; Own [][]probe }
	if err := json.NewDecoder(os.Stdin).Decode(&in); err != nil { panic(err) }
	out := make([][]string, len(mutants))
	for i, mutant := range mutants {
		for _, p := range append(in.Common, in.Own[i]...) { out[i] = append(out[i], run(mutant, p)) }
	}
	json.NewEncoder(os.Stdout).Encode(out)
}

var mutants = []func([]byte, int) int{
`

// nativeBehaviour judges a mutant by its results on the probes.
func nativeBehaviour(probes []nativeProbe, results []string) string {
	wrong, panicked, varies := false, false, false
	first := map[int]string{}
	for i, p := range probes {
		switch results[i] {
		case hangs:
			return hangs
		case panics:
			panicked = true
		default:
			if first[p.Partitions] == "" {
				first[p.Partitions] = results[i]
			}
			varies = varies || results[i] != first[p.Partitions]
			wrong = wrong || results[i] != fmt.Sprint(hashing.Partition(model.Murmur2, p.Key, p.Partitions))
		}
	}
	switch {
	case !varies && !panicked:
		return ignoresKey
	case wrong && varies:
		return differs
	case panicked:
		return panics
	}
	return agrees
}

// The native verdicts come from random keys and partition counts that the probes do not use.
func TestMutantsOfMurmur2(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(7, 11))
	bodies := mutations()
	r.Shuffle(len(bodies), func(i, j int) { bodies[i], bodies[j] = bodies[j], bodies[i] })

	var input struct {
		Common []nativeProbe
		Own    [][]nativeProbe
	}
	for i := range 400 {
		input.Common = append(input.Common, nativeProbe{Key: randomKey(r, 1+i%50), Partitions: []int{1, 2, 5, 10, 16, 24, 97}[i%7]})
	}
	for i := range 24 { // random keys seldom have a given byte in a given place
		input.Common = append(input.Common, nativeProbe{Key: bytes.Repeat([]byte{[]byte{0, 0x80, 0xff}[i%3]}, 1+i%8), Partitions: 97})
	}
	var mutants []string
	var verdicts []*model.Custom
	program := mutantRunner
	for _, body := range slices.Concat([]string{correctHasher}, bodies) {
		if p, ok := examineHasher(body); ok {
			mutants, verdicts = append(mutants, body), append(verdicts, p.Custom)
			program += "func(key []byte, n int) int {" + strings.Replace(body, "/*loop*/", "loop()", 1) + "},\n"
			var own []nativeProbe
			for _, m := range p.Custom.Mismatches {
				own = append(own, nativeProbe{Key: []byte(m.Key), Partitions: m.Partitions})
			}
			input.Own = append(input.Own, own)
		}
		if len(mutants) > mutantCount {
			break
		}
	}
	if len(mutants) <= mutantCount {
		t.Fatalf("only %d mutants compile", len(mutants)-1)
	}

	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(program+"}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var results [][]string
	runNatively(t, dir, "main.go", input, &results)
	counts := map[string]int{}
	for i, c := range verdicts {
		want := nativeBehaviour(input.Common, results[i])
		counts[want]++
		if got := evaluatedBehaviour(c); got != want {
			t.Errorf("evaluated, it %s; run, it %s: %+v%s", got, want, c, mutants[i])
		}
		for j, m := range c.Mismatches {
			if got := results[i][len(input.Common)+j]; got != fmt.Sprint(m.Got) {
				t.Errorf("run, it gives %s for %+v%s", got, m, mutants[i])
			}
		}
	}
	t.Log(counts)
	if counts[agrees] < 2 || counts[differs] == 0 || counts[panics] == 0 {
		t.Errorf("the mutants lack variety: %v", counts)
	}
}
