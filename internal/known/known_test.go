package known

import (
	"testing"

	"github.com/kafkalint/kafkalint/internal/ir"
)

func TestOf(t *testing.T) {
	for _, test := range []struct {
		why, pkg, name string
		want           Trait
	}{
		{"by import path", "os", "Exit", Exits},
		{"another name of the package", "os", "Remove", 0},
		{"a name is matched whole", "os", "ExitCode", 0},
		{"a known name in an unknown package", "example.com/tools", "Exit", 0},
		{"a known package's name at another path", "example.com/log", "Fatal", 0},
		{"a path that only starts alike", "github.com/rs/zerologger", "Print", 0},
		{"prefix", "log", "Fatalf", Observes | Exits},
		{"a name that only sounds like one", "go.uber.org/zap", "PanicRecovery", Observes},
		{"a method of any type", "go.uber.org/zap", "Logger.Fatal", Observes | Exits},
		{"a method of one type", "time", "Time.String", Pure | Reshapes},
		{"the same method of another", "time", "Month.String", Pure},
		{"an exception", "github.com/google/uuid", "NewSHA1", Pure | NonNil},
		{"two entries for one path", "github.com/spf13/pflag", "FlagSet.GetString", Flags | Settings},
		{"major version", "github.com/labstack/echo/v4", "Context", Request},
		{"major version at gopkg.in", "gopkg.in/yaml.v3", "Unmarshal", Decodes},
		{"major version in the standard library", "math/rand/v2", "IntN", Random},
		{"the root of a tree", "github.com/rs/zerolog", "New", Observes},
		{"within a tree", "github.com/rs/zerolog/log", "Print", Observes},
		{"within a major version of a tree", "github.com/DataDog/datadog-go/v5/statsd", "Client.Incr", Observes},
		{"below a package that is no tree", "os/exec", "Exit", 0},
		{"a tracer's context", "gopkg.in/DataDog/dd-trace-go.v1/ddtrace/tracer", "StartSpanFromContext", Extends},
		{"what only reads one", "go.opentelemetry.io/otel/trace", "SpanFromContext", 0},
		{"a transaction's type", "github.com/jackc/pgx/v5", "Tx", Transaction},
		{"a group's goroutine", "github.com/zeromicro/go-zero/core/threading", "RoutineGroup.RunSafe", Spawns},
		{"a pool's worker", "github.com/alitto/pond/v2", "Pool.Submit", Pools | Spawns},
		{"a pool's call that waits for the worker", "github.com/gammazero/workerpool", "WorkerPool.SubmitWait", Pools},
		{"the rest of a chain of handlers", "github.com/gin-gonic/gin", "Context.Next", Proceeds},
		{"no package", "", "Exit", 0},
	} {
		if got := Of(ir.Ref{Pkg: test.pkg, Name: test.name}); got != test.want {
			t.Errorf("%s: %s.%s has traits %#x, want %#x", test.why, test.pkg, test.name, got, test.want)
		}
	}
}

func TestOfPackageLeavesOutTheTraitsOfSingleNames(t *testing.T) {
	if got := OfPackage("github.com/spf13/viper"); got != Settings {
		t.Errorf("got %#x, want %#x", got, Settings)
	}
}
