package conformance

import (
	"context"
	"errors"
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// serviceProducer is a file of testdata/service.
type serviceProducer struct {
	name       string
	fixed      bool // -fix is to change it
	idempotent bool // after that
	bounded    bool // it gives up on a broker that never answers
}

func serviceProducers() []serviceProducer {
	all := []serviceProducer{
		{name: "sarama", fixed: true, idempotent: true, bounded: true},
		{name: "franz", fixed: true, idempotent: true},
		{name: "franzbounded", bounded: true},
		{name: "kafkago", fixed: true, bounded: true},
	}
	if build.Default.CgoEnabled {
		all = append(all, serviceProducer{name: "confluent", fixed: true, idempotent: true, bounded: true})
	}
	return all
}

const (
	waves, waveSize = 6, 10
	stream          = 300
	// giveUpWithin is the deadline of the service, with room for a busy machine. A client that ignores it never gives up.
	giveUpWithin = 20 * time.Second
)

// transient are the faults that end.
var transient = map[string]fault{
	"lost acknowledgements": once(ackLost, passes, passes, ackLost),
	"leader changes":        once(leaderGone, passes, passes, leaderGone),
	"dropped connections":   once(dropped, passes, passes, dropped),
	"exhausted retries":     once(slices.Repeat([]mishap{refused}, 6)...),
}

// unsteady is a fault for a stream of messages, whose sender never waits.
var unsteady = once(slices.Repeat([]mishap{dropped, leaderGone, passes, passes, passes, passes, passes, passes}, 3)...)

func TestFixesMakeNothingWorse(t *testing.T) {
	linter, producers := buildLinter(t), serviceProducers()
	for versions, module := range map[string]string{"oldest": "testdata/versions/oldest", "newest": "go"} {
		t.Run(versions, func(t *testing.T) {
			t.Parallel()
			dir := copyService(t, module, producers...)
			before := buildService(t, dir)
			fixService(t, linter, dir, producers...)
			after := buildService(t, dir)

			// The services mostly wait, so more run at once than t.Parallel would allow.
			var running sync.WaitGroup
			try := func(name string, test func(*testing.T)) { running.Go(func() { t.Run(name, test) }) }
			for _, p := range producers {
				for name, f := range transient {
					try(p.name+"/"+name, func(t *testing.T) {
						was, is := runService(t, before, p, f, waves, waveSize), runService(t, after, p, f, waves, waveSize)
						t.Logf("before %+v, after %+v", was, is)
						// How much of a wave a failed batch holds is a matter of timing.
						if is.damagedWaves > was.damagedWaves || p.idempotent && is.duplicates > 0 {
							t.Error("the fix loses more, or does not stop duplicates")
						}
					})
				}
				if p.idempotent {
					try(p.name+"/stream", func(t *testing.T) {
						if is := runService(t, after, p, unsteady, 1, stream); is.stored != stream || is.duplicates > 0 {
							t.Errorf("of %d messages: %+v", stream, is)
						}
					})
				}
				if p.bounded {
					try(p.name+"/outage", func(t *testing.T) {
						for _, service := range []string{before, after} {
							if took := runService(t, service, p, outage, 1, 1).took; took > giveUpWithin {
								t.Errorf("a send took %v", took)
							}
						}
					})
				}
			}
			running.Wait()
		})
	}
}

// The edit that is harmless from Sarama v1.61.1 on loses messages in v1.45.1, which therefore gets no fix.
func TestOldSaramaIsWorseWhenIdempotent(t *testing.T) {
	t.Parallel()
	linter, sarama := buildLinter(t), serviceProducer{name: "sarama"}
	old := copyService(t, "testdata/versions/unsound", sarama)
	fixService(t, linter, old, sarama)
	before := buildService(t, old)

	sarama.fixed = true
	recent := copyService(t, "go", sarama)
	fixService(t, linter, recent, sarama)
	copyFile(t, filepath.Join(recent, "sarama.go"), filepath.Join(old, "sarama.go"))
	after := buildService(t, old)

	brief := once(dropped, dropped) // too short for the default's retries to run out
	if was := runService(t, before, sarama, brief, 1, stream); was.stored != stream {
		t.Fatalf("by default, of %d messages: %+v", stream, was)
	}
	for range 40 { // the loss depends on what is in flight
		is := runService(t, after, sarama, brief, 1, stream)
		if t.Logf("idempotent: %+v", is); is.stored < stream {
			return
		}
	}
	t.Error("idempotence never lost what the default stored")
}

func readText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	root, err := filepath.Abs("..")
	text := strings.ReplaceAll(readText(t, from), "=> ..", "=> "+strconv.Quote(root)) // in this module's go.mod
	if err := errors.Join(err, os.WriteFile(to, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// copyService returns a directory with the producers, and the files module.mod and module.sum for their versions.
func copyService(t *testing.T, module string, producers ...serviceProducer) string {
	t.Helper()
	dir := t.TempDir()
	for _, ending := range []string{".mod", ".sum"} {
		copyFile(t, module+ending, filepath.Join(dir, "go"+ending))
	}
	for _, p := range append(producers[:len(producers):len(producers)], serviceProducer{name: "main"}) {
		copyFile(t, filepath.Join("testdata/service", p.name+".go"), filepath.Join(dir, p.name+".go"))
	}
	return dir
}

func buildService(t *testing.T, dir string) string {
	t.Helper()
	service := filepath.Join(t.TempDir(), "service.exe")
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", service, ".")
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("building the service: %v\n%s", err, output)
	}
	return service
}

// fixService applies the fixes, and checks which producers they change.
func fixService(t *testing.T, linter, dir string, producers ...serviceProducer) {
	t.Helper()
	cmd := exec.Command(linter, "-fix", "./...")
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if status := cmd.ProcessState.ExitCode(); status != 0 && status != 1 {
		t.Fatalf("-fix: %v\n%s", err, output)
	}
	for _, p := range producers {
		if changed := readText(t, filepath.Join(dir, p.name+".go")) != readText(t, filepath.Join("testdata/service", p.name+".go")); changed != p.fixed {
			t.Errorf("-fix changes %s: %t\n%s", p.name, changed, output)
		}
	}
}

// delivery is what became of a service's messages.
type delivery struct {
	stored, duplicates int
	damagedWaves       int // that lack a message
	took               time.Duration
}

// runService fails the test if the service hangs.
func runService(t *testing.T, service string, p serviceProducer, f fault, waves, size int) delivery {
	t.Helper()
	cluster := newFaultyCluster(t, f)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	start := time.Now()
	if output, err := exec.CommandContext(ctx, service, p.name, cluster.ListenAddrs()[0], strconv.Itoa(waves), strconv.Itoa(size)).CombinedOutput(); err != nil {
		t.Fatalf("the service did not finish: %v\n%.2000s", errors.Join(err, ctx.Err()), output)
	}
	d := delivery{took: time.Since(start).Round(time.Millisecond)}
	copies, damaged := cluster.copies(t), map[int]bool{}
	for i := range waves * size {
		if n := copies[strconv.Itoa(i)]; n > 0 {
			d.stored, d.duplicates = d.stored+1, d.duplicates+n-1
		} else {
			damaged[i/size] = true
		}
	}
	d.damagedWaves = len(damaged)
	return d
}
