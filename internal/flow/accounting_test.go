package flow_test

import (
	"testing"

	"github.com/kafkalint/kafkalint/internal/model"
)

func TestWhatIsListedAsAGap(t *testing.T) {
	gaps := view(func(m *model.Program) []string {
		var reasons []string
		for _, gap := range m.Gaps {
			reasons = append(reasons, gap.Reason)
		}
		return reasons
	})
	check(t, gaps, []example{
		{"producer that only a library has", `p, _ := sarama.NewSyncProducer(nil, nil); new(sync.Pool).Put(p)`,
			"no send was found for this producer, which a library has, GAP"},
		{"producer that nothing uses", `p, _ := sarama.NewSyncProducer(nil, nil); p.Close()`, ""},
		{"send on a wrapper", `type traced struct{ sarama.SyncProducer }
			func (t traced) SendMessage(m *sarama.ProducerMessage) (int32, int64, error) { return t.SyncProducer.SendMessage(m) }
			func main() {
				p, _ := sarama.NewSyncProducer(nil, nil)
				p = traced{p}
				p.SendMessage(&sarama.ProducerMessage{Topic: "a"})
			}`, ""},
		{"send on a wrapper's channel", `type relayed struct{ sarama.AsyncProducer; in chan *sarama.ProducerMessage }
			func (r relayed) Input() chan<- *sarama.ProducerMessage { return r.in }
			func main() {
				inner, _ := sarama.NewAsyncProducer(nil, nil)
				r := relayed{inner, make(chan *sarama.ProducerMessage)}
				go func() { for m := range r.in { inner.Input() <- m } }()
				var p sarama.AsyncProducer = r
				p.Input() <- &sarama.ProducerMessage{Topic: "a"}
			}`, ""},
	})
}
