package e2e

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/inventory"
	"github.com/kafkalint/kafkalint/internal/source"
)

// The census knows the clients by a table of its own, so that it does not share a gap in the linter's.
const (
	saramaAPI    = "SendMessage SendMessages SendMessageContext SendMessagesContext AddMessage"
	saramaMakers = "NewSyncProducer NewAsyncProducer NewSyncProducerFromClient NewAsyncProducerFromClient"
)

var clientAPIs = map[string]struct{ makers, senders, message string }{
	"github.com/IBM/sarama":            {saramaMakers, saramaAPI, "ProducerMessage"},
	"github.com/Shopify/sarama":        {saramaMakers, saramaAPI, "ProducerMessage"},
	"github.com/twmb/franz-go/pkg/kgo": {"NewClient NewGroupTransactSession", "Produce TryProduce ProduceSync", "Record"},
	"github.com/segmentio/kafka-go": {
		"NewWriter DialLeader DialPartition", "WriteMessages WriteCompressedMessages WriteCompressedMessagesAt Write Produce RawProduce", "Message",
	},
	"github.com/confluentinc/confluent-kafka-go/v2/kafka": {"NewProducer", "Produce", "Message"},
}

// lookalikes gives the number of sites in a fixture that only seem to be such, and so need not be listed.
var lookalikes = map[string]int{
	"src/roundrobin/consumers_only/consumers.go": 1, // the client never produces
	"src/flow/narrow_interface/main.go":          1, // the call only reaches a mock
}

// site is a construction or a send, which may be placed on any line from that of its start to that of its name.
type site struct {
	sends       bool
	file        string
	first, last int
}

func (s site) holds(file string, line int) bool {
	return file == s.file && s.first <= line && line <= s.last
}

// census finds the sites of the fixtures from their types alone.
func census(t *testing.T, dir string) (sites []site) {
	loaded, err := packages.Load(&packages.Config{Dir: dir, Mode: packages.LoadSyntax}, "./src/...")
	if must(t, err); packages.PrintErrors(loaded) > 0 {
		t.Fatal("the fixtures do not load")
	}
	for _, pkg := range loaded {
		for _, file := range slices.DeleteFunc(pkg.Syntax, ast.IsGenerated) {
			add := func(sends bool, from, to token.Pos) {
				start := pkg.Fset.Position(from)
				sites = append(sites, site{sends, relative(t, dir, start.Filename), start.Line, pkg.Fset.Position(to).Line})
			}
			for n := range ast.Preorder(file) {
				switch n := n.(type) {
				case *ast.SendStmt:
					if isInput(pkg.TypesInfo, n.Chan) {
						add(true, n.Pos(), n.Arrow)
					}
				case *ast.CompositeLit:
					if isWriter(pkg.TypesInfo.TypeOf(n)) {
						add(false, n.Pos(), n.Lbrace)
					}
				case *ast.CallExpr:
					callee := typeutil.Callee(pkg.TypesInfo, n)
					if fn, ok := callee.(*types.Func); ok && fn.Pkg() != nil && (makes(fn) || sends(fn)) {
						add(sends(fn), n.Pos(), n.Lparen)
					} else if callee == types.Universe.Lookup("new") && isWriter(pkg.TypesInfo.TypeOf(n)) {
						add(false, n.Pos(), n.Lparen)
					}
				}
			}
		}
	}
	return sites
}

func isWriter(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t).String() == "github.com/segmentio/kafka-go.Writer"
}

// isInput reports whether a channel is one on which a client takes messages.
func isInput(info *types.Info, channel ast.Expr) bool {
	t := info.TypeOf(channel).String()
	return strings.HasPrefix(t, "chan<- ") && strings.HasSuffix(t, "/sarama.ProducerMessage") || strings.HasSuffix(types.ExprString(channel), ".ProduceChannel()")
}

func isListed(names, name string) bool { return slices.Contains(strings.Fields(names), name) }

func makes(fn *types.Func) bool { return isListed(clientAPIs[fn.Pkg().Path()].makers, fn.Name()) }

// sends reports whether fn is a client's method for sending, or the same method in an interface of the program's own.
func sends(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	for path, api := range clientAPIs {
		if receiver != nil && isListed(api.senders, fn.Name()) &&
			(fn.Pkg().Path() == path || types.IsInterface(receiver.Type()) && strings.Contains(fn.Signature().String(), path+"."+api.message)) {
			return true
		}
	}
	return false
}

func TestEverySiteIsJudgedOrUnresolved(t *testing.T) {
	dir, err := filepath.Abs(fixtures)
	must(t, err)
	result, err := check.Run(t.Context(), check.Options{Dir: dir, Patterns: []string{"./src/..."}})
	must(t, err)
	inv := inventory.Build(result, dir)
	listedSends := listedSends(t, dir, result, inv)

	sites, missing := census(t, dir), map[string][]int{}
	for _, s := range sites {
		found := slices.ContainsFunc(inv.Unresolved, func(u inventory.Unresolved) bool { return s.holds(u.File, u.Line) })
		if s.sends {
			found = found || slices.ContainsFunc(listedSends, func(at inventory.Place) bool { return s.holds(at.File, at.Line) })
		} else {
			found = found || slices.ContainsFunc(inv.Producers, func(p inventory.Producer) bool { return s.holds(p.File, p.Line) })
		}
		if !found {
			missing[s.file] = append(missing[s.file], s.last)
		}
	}
	for file, lines := range missing {
		if len(lines) > lookalikes[file] {
			t.Errorf("%s: the inventory lacks the constructions or sends on lines %v", file, lines)
		}
	}
	if count := len(sites); count < len(inv.Producers) {
		t.Errorf("the census found only %d sites", count)
	}
}

// listedSends returns the places of the sends that the inventory lists, and the calls on the way to them.
// The inventory gives a send only one place, which may be far from the client.
func listedSends(t *testing.T, dir string, result *check.Result, inv *inventory.Inventory) (calls []inventory.Place) {
	place := func(at source.Position) inventory.Place {
		return inventory.Place{Service: inv.Producers[0].Service, File: relative(t, dir, at.File), Line: at.Line}
	}
	listed := map[inventory.Place]bool{}
	for _, topic := range inv.Topics {
		for _, s := range topic.Sends {
			listed[s.Place], calls = true, append(calls, s.Place)
		}
	}
	for _, program := range result.Programs {
		for _, s := range program.Model.Sends {
			path := append([]source.Position{s.At}, s.Callers...)
			if slices.ContainsFunc(append(path, s.Topic.Supplier, s.Key.Supplier, s.Message), func(at source.Position) bool { return listed[place(at)] }) {
				for _, at := range path {
					calls = append(calls, place(at))
				}
			}
		}
	}
	return calls
}
