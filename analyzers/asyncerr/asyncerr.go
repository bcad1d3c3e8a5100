// Package asyncerr reports asynchronous producers that lose failures or messages unseen, or that will block.
package asyncerr

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/kafkalint/kafkalint/internal/driver"
	"github.com/kafkalint/kafkalint/internal/finding"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/rule"
	"github.com/kafkalint/kafkalint/internal/source"
)

//go:embed doc.md
var page string

// Rule is the check, for kafkalint's own drivers.
var Rule = &rule.Rule{Name: "asyncerr", Page: page, Check: check}

// Analyzer applies the check under the nearest .kafkalint.yml.
var Analyzer = New(nil)

// New returns an analyzer that applies the check under the given configuration.
func New(config *policy.Config) *analysis.Analyzer { return driver.ForRule(Rule, config) }

// loss is a way to drop messages or failures unseen, or to block.
type loss struct {
	at              source.Position
	other           finding.Related
	problem, advice string
	curable         bool // a caller outside the program could still put it right
}

func check(pass *rule.Pass) {
	for _, producer := range pass.Producing() {
		for _, l := range losses(producer) {
			cause := l.at.String() + l.problem
			if !l.at.Editable() {
				cause += producer.Place().String()
			}
			pass.ReportSetting(rule.Fault{
				At: l.at, Cause: cause, Producer: producer, Curable: l.curable || producer.Open, Message: l.problem,
				Related: []finding.Related{rule.MadeHere(producer), l.other},
			}, model.Reporting, l.advice)
		}
	}
	for _, s := range pass.Sends {
		if s.Unheard.IsValid() {
			pass.Report(rule.Fault{
				At: s.Unheard, Send: s,
				Message: "the promise of the message for " + rule.Topic(s.Topic) + " is dropped, so a failed send goes unseen; " + s.Await,
			})
		}
	}
}

func losses(p *model.Producer) []loss {
	switch p.Results.Route {
	case model.Channels:
		return onChannels(p)
	case model.Promises:
		return append(inPromises(p), atClose(p)...)
	case model.Completion:
		return inCompletion(p)
	case model.EventReports:
		if p.Transactional { // a failed send fails the commit, which also flushes
			return nil
		}
		if found := inReports(p); len(found) > 0 { // reading the reports comes first, and may well wait for them
			return found
		}
		return atClose(p)
	}
	return nil
}

func onChannels(p *model.Producer) []loss {
	r, l := p.Results, loss{at: p.At, curable: true}
	_, givesFailures := r.Failures.On.Certainly(model.Is(true))
	off, dropsFailures := r.Failures.On.Certainly(model.Is(false))
	on, givesSuccesses := r.Successes.On.Certainly(model.Is(true))
	stalled := func(at source.Position, channel string) {
		l.at = at
		l.problem = "the only goroutine that reads " + channel + " also blocks on Input here, so the producer deadlocks once its buffers fill"
		l.advice = "read the results in a goroutine that never sends"
	}
	switch {
	case givesFailures && !r.Failures.Read && !r.Collected:
		l.problem = "nothing reads the async producer's Errors channel, so failures go unseen and Input blocks once the buffers fill"
		l.advice = "read Errors() in a goroutine"
	case givesSuccesses && !r.Successes.Read:
		l.problem = "Producer.Return.Successes is on but nothing reads the Successes channel, so Input blocks once the buffers fill"
		l.advice, l.other = "read Successes() in a goroutine, or turn the setting off", rule.Note(on.At, "the setting")
	case dropsFailures && !r.Logged:
		l.problem = "Producer.Return.Errors is off and sarama.Logger is not set, so failed sends go unseen"
		l.advice, l.other = "turn it on and read Errors()", rule.Note(off.At, "the setting")
	case givesSuccesses && r.Successes.Stall.Editable(): // a library's own loop blocks, but loses nothing
		stalled(r.Successes.Stall, "Successes")
	case givesFailures && r.Failures.Stall.Editable():
		stalled(r.Failures.Stall, "Errors")
	default:
		return nil
	}
	return []loss{l}
}

func inPromises(p *model.Producer) (found []loss) {
	const detach = "wait for the promise, or pass context.WithoutCancel(ctx)"
	for _, call := range p.Results.Calls {
		if call.Fate == model.Ignored && !p.Results.Logged {
			found = append(found, loss{
				at: call.Taker, curable: call.Open,
				problem: "no promise looks at the error of " + call.Name + ", so a failed record goes unseen (Flush does not report it)",
				advice:  "pass a promise that handles the error, or use ProduceSync",
			})
		}
		switch {
		case call.Cancelled.Editable():
			found = append(found, loss{
				at: call.Entry, other: rule.Note(call.Cancelled, "the context is cancelled here"), advice: detach,
				problem: "the context of " + call.Name + " is cancelled on return, which fails the record while it is still buffered",
			})
		case call.Request.Editable() && !call.Signals:
			found = append(found, loss{
				at: call.Entry, other: rule.Note(call.Request, "the context is taken from the request here"), advice: detach,
				problem: "the context of " + call.Name + " is the HTTP request's and ends when the handler returns, which fails the record while it is still buffered",
			})
		}
	}
	return found
}

func inCompletion(p *model.Producer) []loss {
	on, async := p.Results.Failures.On.Certainly(model.Is(true))
	if !async || p.Results.Failures.Read || p.Results.Logged {
		return nil
	}
	return []loss{{
		at: p.At, other: rule.Note(on.At, "Async is set here"),
		problem: "the Writer is Async and has no logger and no Completion function that looks at the error, so WriteMessages returns nil and failed writes go unseen",
		advice:  "handle the error in Completion",
	}}
}

func inReports(p *model.Producer) (found []loss) {
	r := p.Results
	shared := slices.DeleteFunc(slices.Clone(r.Calls), func(call *model.AsyncCall) bool { return call.Fate != model.Shared })
	if off, ok := r.Failures.On.Certainly(model.Is(false)); ok && (len(shared) > 0 || len(r.Calls) == 0) { // a send's own channel still gets its report
		found = append(found, loss{
			at: p.At, other: rule.Note(off.At, "the setting"),
			problem: "go.delivery.reports is off, so failed sends go unseen", advice: "leave it on and read Events()",
		})
	} else if len(shared) > 0 && !r.Failures.Read {
		l := loss{
			at: shared[0].At, curable: true,
			problem: "the message has no delivery channel and nothing reads the producer's Events, so failures go unseen and reports pile up",
			advice:  "read Events() in a goroutine, or pass a delivery channel",
		}
		if slices.ContainsFunc(shared, func(call *model.AsyncCall) bool { return call.At != l.at }) {
			l.at, l.other = p.At, rule.Note(l.at, "a message is sent here")
		}
		found = append(found, l)
	}
	for _, call := range r.Calls {
		switch {
		case call.Fate == model.Ignored:
			found = append(found, loss{
				at: call.At, curable: true,
				problem: "nothing reads the delivery channel, so failures go unseen and later reports stall", advice: "receive the report from it",
			})
		case call.Fate == model.Abandoned && call.Repeats:
			found = append(found, loss{
				at: call.Taker, other: rule.Note(call.Leaves, "the reader can give up here"),
				problem: "the delivery channel is unbuffered and its reader can give up, so a late report blocks every later one of the producer",
				advice:  "give the channel room for its reports",
			})
		}
	}
	return found
}

func atClose(p *model.Producer) []loss {
	if !p.Results.Closed.IsValid() {
		return nil
	}
	return []loss{{
		at: p.Results.Closed, other: rule.Note(p.Results.Buffered, "a message is buffered here"), curable: true,
		problem: "Close drops the messages that are still buffered, and nothing calls Flush", advice: "call Flush before Close",
	}}
}
