package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/inventory"
)

// frameworkNames gives, for each directory of the framework fixtures, the client and the framework that the inventory must name.
var frameworkNames = map[string][2]string{
	"ceconfluent": {"confluent", "CloudEvents"},
	"cloudevents": {"sarama", "CloudEvents"},
	"gocloud":     {"sarama", "gocloud"},
	"goka":        {"sarama", "goka"},
	"kotel":       {"franz-go", ""},
	"kq":          {"kafka-go", "kq"},
	"kratos":      {"kafka-go", "kratos-transport"},
	"micro":       {"sarama", "go-micro"},
	"safe":        {"sarama", "Watermill"},
	"watermill":   {"sarama", "Watermill"},
}

func TestFrameworkFixtures(t *testing.T) {
	findings := standalone(t, frameworks, "./...")
	programs, err := fs.Glob(os.DirFS(frameworks), "*/*")
	if must(t, err); len(programs) == 0 {
		t.Fatal("no fixtures")
	}
	for _, program := range programs {
		t.Run(program, func(t *testing.T) { checkWants(t, frameworks, program, within(program, findings)) })
		findings = without(program, findings)
	}
	for _, problem := range disagreements(nil, findings) {
		t.Error(problem)
	}
}

func TestVetAgreesOnFrameworks(t *testing.T) {
	whole := func(f finding) string { return f.place() + ": " + f.Message }
	want, got := distinct(standalone(t, frameworks, "./..."), whole), distinct(vet(t, frameworks, "./..."), whole)
	if len(want) == 0 {
		t.Fatal("the standalone command found nothing")
	}
	for _, f := range difference(want, got) {
		t.Errorf("only the standalone command reports %s", f)
	}
	for _, f := range difference(got, want) {
		t.Errorf("only go vet reports %s", f)
	}
}

// A framework may do anything with a configuration, and share it with its consumers.
func TestNoFixBehindAFramework(t *testing.T) {
	out := run(t, frameworks, binary, "./...")
	if text := out.stdout + out.stderr; out.status != 1 || strings.Contains(text, "-fix") {
		t.Errorf("exit status %d\n%s", out.status, text)
	}
}

func takeInventory(t *testing.T, dir string, patterns ...string) (inv inventory.Inventory) {
	t.Helper()
	out := run(t, dir, binary, append([]string{"inventory", "-format=json"}, patterns...)...)
	if err := json.Unmarshal([]byte(out.stdout), &inv); err != nil || out.status != 0 {
		t.Fatalf("exit status %d, %v\n%s", out.status, err, out.stderr)
	}
	return inv
}

func TestInventoryOfFrameworks(t *testing.T) {
	inv := takeInventory(t, frameworks, "./...")
	producers, listed := map[string]int{}, map[inventory.Place]bool{}
	for _, p := range inv.Producers {
		dir, _, _ := strings.Cut(p.File, "/")
		if got := [2]string{p.Client, p.Framework}; got != frameworkNames[dir] {
			t.Errorf("%s:%d is listed as %q, want %q", p.File, p.Line, got, frameworkNames[dir])
		}
		if listed[p.Place] {
			t.Errorf("%s:%d is listed twice", p.File, p.Line)
		}
		listed[p.Place] = true
		producers[path.Dir(p.File)]++
	}
	for program, want := range map[string]int{
		// These only consume.
		"goka/view": 0, "kotel/consumer": 0, "watermill/subscriber": 0,
		// These use another driver, or may.
		"gocloud/url_memory": 0, "gocloud/url_two_drivers": 0,
		// These frameworks make a producer at several places, or consumers beside it.
		"goka/processor": 1, "kratos/options": 1, "micro/defaults": 1,
		"gocloud/url_one_driver": 1, "kq/balancer": 3, "watermill/idle": 1,
	} {
		if _, err := os.Stat(path.Join(frameworks, program)); err != nil || producers[program] != want {
			t.Errorf("%s has %d producers, want %d (%v)", program, producers[program], want, err)
		}
	}

	var unresolved []string
	for _, u := range inv.Unresolved {
		unresolved = append(unresolved, path.Dir(u.File)+": "+u.Reason)
	}
	want := []string{
		"gocloud/url_one_driver: the topic of this send is only known at run time",
		"gocloud/url_topic_at_run_time: the topic of this send is only known at run time",
		"gocloud/url_two_drivers: whether this is Kafka is only known at run time",
		"goka/two_processors: the topic of this send is only known at run time", // goka names a group's table and loop
		"watermill/idle: no send was found for this producer, which a library has",
	}
	if slices.Sort(unresolved); !slices.Equal(slices.Compact(unresolved), want) {
		t.Errorf("unresolved:\n%s\nwant:\n%s", strings.Join(unresolved, "\n"), strings.Join(want, "\n"))
	}
}

func TestInventoryNamesTheWrapperBesideTheClient(t *testing.T) {
	for _, test := range []struct{ module, program, want string }{
		{frameworks, "./kq/push", "kafka-go v0.4.51 through kq "},
		{fixtures, "./src/wrappers/sarama_hook", "sarama v1.62.0 through example.com/platform/hooked "},
	} {
		if out := run(t, test.module, binary, "inventory", test.program); strings.Count(out.stdout, test.want) != 2 {
			t.Errorf("%s: want two producers with %q in\n%s%s", test.program, test.want, out.stdout, out.stderr)
		}
	}
}

func TestOnlyALibraryMaySendThroughATypeThatItNeverMakes(t *testing.T) {
	for program, want := range map[string]bool{"unused_type": false, "unused_type_library": true} {
		out := run(t, fixtures, binary, "inventory", "./src/wrappers/"+program)
		if out.status != 0 || strings.Contains(out.stdout, "slatepit.") != want {
			t.Errorf("%s: exit status %d, want a send: %t\n%s%s", program, out.status, want, out.stdout, out.stderr)
		}
	}
}

func TestInventorySaysThatAProducerHasNoSend(t *testing.T) {
	dir := copyExample(t)
	save(t, dir, "spare/main.go", `package main

import "github.com/segmentio/kafka-go"

func main() {
	w := &kafka.Writer{Addr: kafka.TCP("broker:9092")}
	w.Close()
}
`)
	var got []string
	for _, u := range takeInventory(t, dir, "./...").Unresolved {
		got = append(got, fmt.Sprintf("%s:%d: %s", u.File, u.Line, u.Reason))
	}
	if want := []string{"spare/main.go:6: no send was found for this producer"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
