package flow_test

import (
	"strings"
	"testing"
)

func TestLoopVariables(t *testing.T) {
	const byNumber = `{ keyed([]byte(strconv.Itoa(n))) }`
	check(t, ofSends(keyOf), []example{
		{"counter from outside", `n := 0; for ; flip(); n++ ` + byNumber, "fresh"},
		{"counter in a field", `var s struct{ n int }; for ; flip(); s.n++ { n := s.n; ` + byNumber + ` }`, "real"},
		{"two counters", `for i, n := 9, 0; flip(); i, n = i-1, n+1 ` + byNumber, "fresh"},
		{"counted in the body", `for n := 0; flip(); { ` + byNumber + `; n++ }`, "fresh"},
		{"next ID", `for n := number(); n != 0; n = number() ` + byNumber, "real"},
		{"ID beside a counter", `for i, n := 0, number(); i < 3; i++ ` + byNumber, "real"},
		{"constant beside a counter", `for i, n := 0, 7; i < 3; i++ ` + byNumber, "constant 7"},
		{"changed through a pointer", `for n := 0; flip(); { ` + byNumber + `; fmt.Scan(&n) }`, "real"},
		{"changed by a literal", `for n := 0; flip(); { ` + byNumber + `; func() { n = number() }() }`, "real"},
		{"IDs from an iterator", `func Run(ids iter.Seq[int]) { for n := range ids ` + byNumber + ` }`, "real"},
		{"keys of a map", `func Run(users map[int]string) { for n := range maps.Keys(users) ` + byNumber + ` }`, "real"},
		{"values of a list", `func Run(ids []int) { for n := range slices.Values(ids) ` + byNumber + ` }`, "real"},
	})
}

// The topic is sent to after a copy of it has been changed.
func TestCopies(t *testing.T) {
	const route = "type Route struct{ Topic string; Retry struct{ Topic string } }\n"
	check(t, ofSends(topicOf), []example{
		{"unknown struct", route + `func Run(a Route) { b := a; b.Topic = "b"; to(a.Topic); to(b.Topic) }`, "?, b"},
		{"original of an unknown struct", route + `func Run(a Route) { b := a; a.Topic = "a"; to(b.Topic) }`, "?"},
		{"struct within one", route + `func Run(a Route) { b := a; b.Retry.Topic = "b"; to(a.Retry.Topic); to(b.Retry.Topic) }`, "?, b"},
		{"slices.Clone", `a := []string{"a"}; b := slices.Clone(a); b[0] = "b"; to(a[0]); to(b[0])`, "a, b"},
		{"append to nil", `a := []string{"a"}; b := append([]string(nil), a...); b[0] = "b"; to(a[0]); to(b[0])`, "a, b"},
		{"copy", route + `func main() { a, b := []Route{{Topic: "a"}}, make([]Route, 1); copy(b, a); b[0].Topic = "b"; to(a[0].Topic) }`, "a"},
		{"no copy", `a := []string{"a"}; b := a[:]; b[0] = "b"; to(a[0])`, "b"},
	})
}

func TestTopicsSpeltInSteps(t *testing.T) {
	const tier = "type Tier int\nfunc (Tier) String() string { return \"gold\" }\n"
	check(t, ofSends(topicOf), []example{
		{"number of a Stringer", tier + `func main() { to(fmt.Sprintf("tier-%d-%v", Tier(2), Tier(2))) }`, "tier-2-gold"},
		{"duration", `to(fmt.Sprintf("retry-%s-%d", 5*time.Second, time.Microsecond))`, "retry-5s-1000"},
		{"suffix in a handler", `http.HandleFunc("/", func(http.ResponseWriter, *http.Request) { name := "a"; name += ".dlq"; to(name) })`, "a.dlq"},
		{"suffix in each pass", `name := "a"; for flip() { name += ".dlq"; to(name) }`, "?"},
		{"send in a post statement", `for ; flip(); to("a") {}`, "a"},
	})
}

func TestConfigurationThatIsNotSetUp(t *testing.T) {
	const sink = `
		type Sink struct { config *sarama.Config; acks sarama.RequiredAcks; producer sarama.SyncProducer }
		func New() *Sink { return &Sink{} }
		func (s *Sink) Connect() {
			config := *s.config
			config.Producer.RequiredAcks = s.acks
			s.producer, _ = sarama.NewSyncProducer(nil, &config)
		}
		func (s *Sink) Publish() { s.producer.SendMessage(&sarama.ProducerMessage{Topic: "t"}) }`
	check(t, ofProducers(acksOf), []example{
		{"nothing is set", sink, "?"},
		{"set by an earlier request", `
			type Tuning struct{ acks sarama.RequiredAcks }
			type Sink struct { config *sarama.Config; tuning Tuning }
			func open(config sarama.Config, tuning Tuning) {
				config.Producer.RequiredAcks = tuning.acks
				sarama.NewSyncProducer(nil, &config)
			}
			func main() {
				s := &Sink{}
				http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
					if s.config != nil { open(*s.config, s.tuning) }
					s.config, s.tuning = sarama.NewConfig(), Tuning{sarama.WaitForAll}
				})
			}`, "?"},
		{"only the configuration is set", strings.Replace(sink, "&Sink{}", "&Sink{config: sarama.NewConfig()}", 1), "none"},
	})
}
