package load

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
)

func paths(p *ir.Program) string {
	var list []string
	for _, pkg := range p.Packages {
		list = append(list, strings.TrimPrefix(pkg.Path, "example.com/")+":"+[]string{"own", "wrapper", "carrier", "library"}[pkg.Role])
	}
	return strings.Join(list, " ")
}

const withDependency = `
-- app/go.mod --
module example.com/app

go 1.24

require (
	example.com/dep v1.0.0
	example.com/dep/bus v1.0.0
	github.com/IBM/sarama v1.45.0
)

replace example.com/dep => ../dep

replace example.com/dep/bus => ../dep/bus

replace github.com/IBM/sarama => ../sarama
-- app/main.go --
package main

import (
	"example.com/app/topics"
	"example.com/dep/bus"
	"example.com/dep/hash"
	"example.com/dep/settings"
)

func main() { bus.Publish(topics.Name + settings.Load().Kafka.Topic); hash.Sum32(nil) }
-- dep/go.mod --
module example.com/dep
-- dep/bus/go.mod --
module example.com/dep/bus
-- dep/bus/bus.go --
package bus

import "github.com/IBM/sarama"

func Publish(topic string) { sarama.Send(topic) }
-- dep/hash/hash.go --
package hash

func Sum32(key []byte) uint32 { return uint32(len(key)) }
-- dep/settings/settings.go --
package settings

import "example.com/dep/kafka"

func Load() (all struct{ Kafka kafka.Settings }) { return }
-- dep/kafka/kafka.go --
package kafka

type Settings struct {
	Topic string //kafkalint:ordered
}
`

func TestPrograms(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule, withDependency, `
-- app/tool/main.go --
package main

//kafkalint:unordered
const topic = "logs"

func main() {}
`), "app")
	o := run(t, Options{Dir: dir})
	o.expect(t, "app orders; app/tool")
	if len(o.analyzed) != 1 {
		t.Fatalf("%d programs were analysed, want only the one with a client", len(o.analyzed))
	}
	if got := o.Programs[1]; len(got.Model.Directives) != 1 || got.Module != "example.com/app" || got.ModuleDir != dir {
		t.Errorf("the program without a client is %+v with %+v", got, got.Model)
	}
	if !slices.Equal(o.Whole, []string{dir}) {
		t.Errorf("Whole = %q", o.Whole)
	}

	p := o.analyzed[0]
	if got, want := paths(p), "app/topics:own dep/bus:wrapper app:own"; got != want {
		t.Errorf("packages are %s, want %s", got, want)
	}
	if got := o.Programs[0].Model.Directives; len(got) != 1 || filepath.Base(got[0].At.File) != "kafka.go" {
		t.Errorf("directives are %v, want the one on the library's field", got)
	}
	if !maps.Equal(p.Versions, map[string]string{"github.com/IBM/sarama": "v1.45.0"}) {
		t.Errorf("Versions = %v, want the one that the directory replaces", p.Versions)
	}
	if p.Func(ir.Ref{Pkg: "example.com/dep/hash", Name: "Sum32"}) == nil {
		t.Error("the hash function has no summary")
	}
	for _, path := range []string{"github.com/IBM/sarama", "hash/fnv", "example.com/dep/settings", "example.com/app/tool"} {
		if p.Package(path) != nil {
			t.Errorf("%s has a summary", path)
		}
	}

	part := run(t, Options{Dir: dir, Patterns: []string{"./topics", "example.com/app/tool/"}})
	if part.expect(t, "app/tool; app/topics"); len(part.Whole) > 0 {
		t.Errorf("Whole = %q for two packages", part.Whole)
	}
	run(t, Options{Dir: dir, Patterns: []string{"main.go"}}).expect(t, "command-line-arguments orders")
}

func TestCarriers(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule, withDependency, `
-- app/more.go --
package main

import (
	_ "example.com/dep/bus/options"
	_ "example.com/dep/router"
	_ "example.com/dep/mail"
)
-- dep/bus/driver.go --
package bus

import (
	_ "example.com/dep/hash"
	_ "example.com/dep/message"
)
-- dep/bus/options/options.go --
package options
-- dep/message/message.go --
package message

type Publisher interface{ Publish(topic string) }
-- dep/router/router.go --
package router

import _ "example.com/dep/message"
-- dep/mail/mail.go --
package mail

type Sender interface{ Send(to string) }
`), "app")
	const want = "dep/message:carrier dep/bus/options:carrier dep/router:carrier app/topics:own dep/bus:wrapper app:own"
	if got := paths(run(t, Options{Dir: dir}).analyzed[0]); got != want {
		t.Errorf("packages are %s, want %s", got, want)
	}
}

func TestTestFiles(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule, `
-- app/topics/in_test.go --
package topics

func Helper() string { return "inside" }
-- app/topics/out_test.go --
package topics_test

import (
	"example.com/app/topics"
	"github.com/IBM/sarama"
)

func use() { sarama.Send(topics.Helper() + "outside") }
-- app/main_test.go --
package main

func helper() string { return "main" }
`), "app")
	run(t, Options{Dir: dir}).expect(t, "app orders")
	run(t, Options{Dir: dir, Tests: func(module string) bool { return module == dir }}).
		expect(t, "app orders; app[tests] orders main; app/topics_test[tests] inside outside")
}

const secondModule = `
-- app/nested/go.mod --
module example.com/nested

go 1.24
-- app/nested/n.go --
package nested
-- app/testdata/go.mod --
not a module
-- app/node_modules/x/go.mod --
not a module
-- app/_old/go.mod --
not a module
-- empty/go.mod --
module example.com/empty
`

func TestSeveralModules(t *testing.T) {
	for name, work := range map[string]string{
		"without go.work":    "",
		"all in go.work":     "-- go.work --\ngo 1.24\nuse ./app\nuse ./app/nested\n",
		"one not in go.work": "-- go.work --\ngo 1.24\nuse ./app\n",
	} {
		t.Run(name, func(t *testing.T) {
			root := unpack(t, clientModule, appModule, secondModule, work)
			for _, dir := range []string{root, filepath.Join(root, "app")} {
				o := run(t, Options{Dir: dir})
				o.expect(t, "app orders; nested")
				if !slices.Contains(o.Whole, filepath.Join(root, "app", "nested")) {
					t.Errorf("Whole = %q", o.Whole)
				}
			}
		})
	}
}

func TestModulesThatAreLeftOut(t *testing.T) {
	const broken = "/go.mod --\nnonsense\n"
	root := unpack(t, clientModule, strings.Replace(appModule, "go 1.24\n", "go 1.25\nignore ./templates\nignore web/assets\n", 1),
		"-- app/templates/a"+broken+"-- app/x/web/assets"+broken+"-- app/examples/old"+broken+"-- app/x/templates"+broken)
	opts := Options{Dir: filepath.Join(root, "app"), Excluded: func(dir string) bool { return filepath.Base(dir) == "old" }}
	if o := run(t, opts); len(o.Errors) != 1 || !strings.HasPrefix(o.String(), "app orders; ") || !strings.Contains(o.String(), "x/templates") {
		t.Errorf("got %s, want an error for x/templates alone", o)
	}
	_, err := Run(t.Context(), Options{Dir: root, Excluded: func(string) bool { return true }})
	if err == nil || !strings.Contains(err.Error(), "only modules that the configuration excludes") {
		t.Errorf("with every module excluded, err = %v", err)
	}
}

func TestOverlay(t *testing.T) {
	root := unpack(t, clientModule, appModule, `
-- overlay.json --
{"Replace": {"app/topics/topics.go": "", "app/topics/new.go": "buffer.txt"}}
-- buffer.txt --
package topics

const Name = "ledger"
`)
	opts := Options{Dir: root}
	run(t, opts).expect(t, "app orders")
	t.Setenv("GOFLAGS", "-overlay=overlay.json")
	run(t, opts).expect(t, "app ledger")
	write(t, root, "-- buffer.txt --\npackage topics\nconst Name = `carts`")
	run(t, opts).expect(t, "app carts")
	write(t, root, "-- overlay.json --\nnonsense")
	if _, err := Run(t.Context(), opts); err == nil || !strings.Contains(err.Error(), "overlay.json") {
		t.Errorf("with a bad overlay, err = %v", err)
	}
}

func TestAForkIsNotedInAnOverlaidFile(t *testing.T) {
	root := unpack(t, clientModule, appModule, withDependency, `
-- overlay.json --
{"Replace": {"app/more.go": "buffer.txt"}}
-- buffer.txt --
package main

import _ "example.com/dep/sarama"
-- dep/sarama/sarama.go --
package sarama

type (
	SyncProducer    interface{}
	AsyncProducer   interface{}
	ProducerMessage struct{}
)
`)
	t.Setenv("GOFLAGS", "-overlay=overlay.json")
	if got := run(t, Options{Dir: root, Patterns: []string{"./app"}}).String(); !strings.Contains(got, "is taken for a fork") {
		t.Errorf("got %s, want a note of the fork", got)
	}
}

func TestWorkspaceModulesAreOwn(t *testing.T) {
	root := unpack(t, clientModule, appModule, withDependency, "-- go.work --\ngo 1.24\nuse ./app\nuse ./dep\nuse ./dep/bus\n")
	o := run(t, Options{Dir: filepath.Join(root, "app")})
	if got, want := paths(o.analyzed[0]), "app/topics:own dep/bus:own dep/hash:own dep/kafka:own dep/settings:own app:own"; got != want {
		t.Errorf("packages are %s, want %s", got, want)
	}
}

const vendored = `
-- app/go.mod --
module example.com/app

go 1.24

require github.com/IBM/sarama v1.45.0

replace github.com/IBM/sarama => example.com/fork v1.46.1
-- app/vendor/modules.txt --
# github.com/IBM/sarama v1.45.0 => example.com/fork v1.46.1
## explicit; go 1.24
github.com/IBM/sarama
# github.com/IBM/sarama => example.com/fork v1.46.1
-- app/vendor/github.com/IBM/sarama/sarama.go --
package sarama

func Send(topic string) {}
`

func TestVendorAndReplacedVersion(t *testing.T) {
	o := run(t, Options{Dir: filepath.Join(unpack(t, appModule, vendored), "app")})
	o.expect(t, "app orders")
	if got := o.analyzed[0].Versions["github.com/IBM/sarama"]; got != "v1.46.1" {
		t.Errorf("version is %q, want the replacement's", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	root := filepath.Join(unpack(t), "my café...")
	asSaved := strings.NewReplacer("--\npackage", "--\n\ufeffpackage", "}\n", "}\r\n", "\n\n", "\r\n\r\n")
	write(t, root, asSaved.Replace(clientModule), asSaved.Replace(appModule))
	run(t, Options{Dir: filepath.Join(root, "app")}).expect(t, "app orders")

	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(root, link); err != nil {
		t.Skip(err)
	}
	for _, dir := range []string{link, filepath.Join(link, "app")} {
		o := run(t, Options{Dir: dir})
		if got, want := o.Programs[0].Model.Gaps[0].At.File, filepath.Join(link, "app", "main.go"); got != want {
			t.Errorf("the file is %s, want %s", got, want)
		}
	}
}

const confluent = `
-- confluent/go.mod --
module github.com/confluentinc/confluent-kafka-go/v2
-- confluent/kafka/plain.go --
package kafka
-- confluent/kafka/kafka.go --
package kafka

// #include <absent.h>
import "C"

const PartitionAny = int32(C.RD_KAFKA_PARTITION_UA)

type Code int

const (
	Full Code = C.FULL
	Late Code = C.LATE
)

const Other = Code(C.OTHER)

type Producer struct {
	handle *C.rd_kafka_t
	Kind   C.int
}
-- app/go.mod --
module example.com/app

go 1.24

require github.com/confluentinc/confluent-kafka-go/v2 v2.3.0

replace github.com/confluentinc/confluent-kafka-go/v2 => ../confluent
-- app/main.go --
package main

import "github.com/confluentinc/confluent-kafka-go/v2/kafka"

var _ [0]int = [kafka.PartitionAny + 1]int{}

func main() {
	switch kafka.Code(new(kafka.Producer).Kind) {
	case kafka.Full, kafka.Late, kafka.Other:
	}
}
-- app/native.go --
package main

// #include <absent.h>
import "C"

import "unsafe"

func native() string {
	text := C.CString("through C")
	defer C.free(unsafe.Pointer(text))
	return "own cgo"
}
`

func TestCgo(t *testing.T) {
	dir := filepath.Join(unpack(t, confluent), "app")
	t.Setenv("CGO_ENABLED", "1")
	if got := run(t, Options{Dir: dir}); len(got.Errors) > 0 || !strings.HasSuffix(got.String(), "own cgo") {
		t.Errorf("got %s", got)
	}
	t.Setenv("CGO_ENABLED", "0")
	run(t, Options{Dir: dir}).expect(t, "app; error: package github.com/confluentinc/confluent-kafka-go/v2/kafka does not load: "+
		"it needs cgo, which is off; set CGO_ENABLED=1 (kafkalint runs no C compiler)")
}

func TestCIsNoCauseOfTypeErrors(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule, `
-- app/native/native.go --
package native

// enum { A, B };
import "C"
import "unsafe"

type Kind int

const (
	A = Kind(C.A)
	B = Kind(C.B)
)

func First(list []*C.char) unsafe.Pointer { return unsafe.Pointer(list[0]) }
-- app/names.go --
package main

import "example.com/app/native"

var _ = map[native.Kind]int{native.A: 0, native.B: 1}
`), "app")
	t.Setenv("CGO_ENABLED", "1")
	if got := run(t, Options{Dir: dir}); len(got.Errors) > 0 || len(got.Programs) != 1 {
		t.Errorf("got %s", got)
	}
}

func TestProgressAndCancellation(t *testing.T) {
	dir := filepath.Join(unpack(t, clientModule, appModule), "app")
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Run(ctx, Options{Dir: dir, Progress: func(stage string, _, _ int) {
		if stage == stageNames[checking] {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("err = %v", err)
	}

	finished := map[string]int{}
	run(t, Options{Dir: dir, Progress: func(stage string, done, total int) {
		if done == total {
			finished[stage] = total
		}
	}}).expect(t, "app orders")
	if want := map[string]int{"listing modules": 1, "checking packages": 2, "analysing programs": 1}; !maps.Equal(finished, want) {
		t.Errorf("finished %v, want %v", finished, want)
	}
}

func TestAClientsOwnRepository(t *testing.T) {
	const imports = "\nimport `github.com/IBM/sarama`\n"
	root := unpack(t, clientModule,
		"-- sarama/retry.go --\npackage sarama\nvar _ = func() int { Send(`api`); return 0 }()\nfunc retry() { Send(`api`) }",
		"-- sarama/examples/http/main.go --\npackage main"+imports+"func main() { sarama.Send(`example`) }",
		"-- sarama/tools/console/main.go --\npackage main"+imports+"func main() { sarama.Send(`tool`) }",
		"-- sarama/mocks/mocks.go --\npackage mocks",
		"-- sarama/mocks/mocks_test.go --\npackage mocks_test"+imports+"func f() { sarama.Send(`outside`) }",
		"-- sarama/sarama_test.go --\npackage sarama\nfunc f() { Send(`inside`) }")
	dir := filepath.Join(root, "sarama")
	const path = "github.com/IBM/sarama"
	const commands = path + "/examples/http example; " + path + "/tools/console tool"
	run(t, Options{Dir: dir}).expect(t, commands)
	run(t, Options{Dir: dir, Tests: func(string) bool { return true }}).
		expect(t, commands+"; "+path+"[tests] inside; "+path+"/mocks_test[tests] outside")

	write(t, root, "-- sarama/mocks/mocks.go --\npackage mocks\nvar n = )")
	if got := run(t, Options{Dir: dir, Patterns: []string{"./mocks"}}).String(); !strings.Contains(got, "mocks.go:2:9: expected operand") {
		t.Errorf("a syntax error in the client: got %q", got)
	}
}
