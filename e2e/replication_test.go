package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// The database libraries are stand-ins, since only their paths and a name count, and the real ones are slow to fetch.
func TestReplicationStreamIsEvidenceOfOrder(t *testing.T) {
	t.Parallel()
	libraries := map[string]string{
		"github.com/jackc/pglogrepl": "package pglogrepl\n\nfunc Start() {}\n",
		"github.com/jackc/pgx":       "package pgx\n\nfunc Connect() {}\n\nfunc ReplicationConnect() {}\n",
		"example.com/replication":    "package replication\n\nfunc Start() {}\n",
	}
	var more strings.Builder
	for path := range libraries {
		fmt.Fprintf(&more, "require %s v0.0.0\nreplace %[1]s => ./libraries/%[1]s\n", path)
	}
	repo := newFixtureRepo(t, more.String())
	for path, code := range libraries {
		repo.Write("libraries/"+path+"/go.mod", "module "+path+"\n")
		repo.Write("libraries/"+path+"/library.go", code)
	}

	const unknown, varying = `os.Getenv("OUT")`, "[]byte(os.Args[1])"
	for name, p := range map[string]struct{ library, call, topic, value string }{
		"logical":   {"github.com/jackc/pglogrepl", "pglogrepl.Start", unknown, varying},
		"pgx":       {"github.com/jackc/pgx", "pgx.ReplicationConnect", unknown, varying},
		"queries":   {"github.com/jackc/pgx", "pgx.Connect", unknown, varying},
		"lookalike": {"example.com/replication", "replication.Start", unknown, varying},
		"named":     {"github.com/jackc/pglogrepl", "pglogrepl.Start", `"rows"`, varying},
		"lossy":     {"github.com/jackc/pglogrepl", "pglogrepl.Start", `os.Getenv("METRICS_TOPIC")`, varying},
		"probe":     {"github.com/jackc/pglogrepl", "pglogrepl.Start", unknown, `[]byte("ping")`},
	} {
		repo.Write(name+"/reader/reader.go", fmt.Sprintf("package reader\n\nimport %q\n\nfunc Open() { %s() }\n", p.library, p.call))
		repo.Write(name+"/main.go", fmt.Sprintf(`package main

import (
	"context"
	"os"

	"github.com/segmentio/kafka-go"

	"example.com/fixtures/%s/reader"
)

func main() {
	reader.Open()
	w := &kafka.Writer{Topic: %s}
	w.WriteMessages(context.Background(), kafka.Message{Value: %s})
}
`, name, p.topic, p.value))
	}

	var got []string
	for _, f := range findingsIn(t, repo.Dir, "-rules=nokey") {
		if got = append(got, f.File); !strings.Contains(f.Message, "reads a database's changes with github.com/jackc/pg") {
			t.Errorf("%s: %s", f.File, f.Message)
		}
	}
	if want := []string{"logical/main.go", "pgx/main.go"}; !slices.Equal(got, want) {
		t.Errorf("findings in %q, want %q", got, want)
	}
}
