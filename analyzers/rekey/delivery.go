package rekey

import (
	"fmt"
	"slices"

	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/rule"
)

// acks compares the acknowledgements that the producers wait for.
func acks(_ *rule.Pass, was, is writer) (rule.Fault, bool) {
	old, wasKnown := settled(was.producer.Acks)
	now, isKnown := settled(is.producer.Acks)
	ascending := []model.Acks{model.AcksNone, model.AcksLeader, model.AcksAll}
	if !wasKnown || !isKnown || slices.Index(ascending, now.Value) >= slices.Index(ascending, old.Value) {
		return rule.Fault{}, false
	}
	awaited := map[model.Acks]string{model.AcksNone: "no acknowledgement", model.AcksLeader: "the leader alone", model.AcksAll: "all in-sync replicas"}
	fault := settingFault("acks", is.producer, now.At)
	fault.Message = fmt.Sprintf("producer for %s now waits for %s instead of %s, so a broker's failure can lose messages that count as sent; %s",
		rule.Topic(is.Topic), awaited[now.Value], awaited[old.Value], rule.Advice(is.producer, model.RequireAcks))
	return fault, true
}

// idempotence compares what the producers' retries can do.
func idempotence(pass *rule.Pass, was, is writer) (rule.Fault, bool) {
	_, wasOn := was.producer.Idempotent.Certainly(model.Is(true))
	now, isOff := is.producer.Idempotent.Certainly(model.Is(false))
	if !wasOn || !isOff || pass.Topics.Of(is.Send).DuplicatesOK {
		return rule.Fault{}, false
	}
	advice := "keep idempotence on"
	if is.producer.NoIdempotence {
		advice = is.Client + " has no idempotence, so keep the old client"
	}
	fault := settingFault("idempotence", is.producer, now.At)
	fault.Message = fmt.Sprintf("producer for %s is no longer idempotent, so any retry can write a message twice; %s, or deduplicate in the consumers and declare //kafkalint:duplicates-ok",
		rule.Topic(is.Topic), advice)
	return fault, true
}
