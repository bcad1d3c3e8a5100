package rule

import (
	"cmp"
	"fmt"

	"github.com/kafkalint/kafkalint/internal/framework"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/source"
)

// ReportSetting reports a fault in an aspect of a producer, with advice after its message.
//
// A fault in another module is moved to where the user makes the producer. If they have no means to
// change it, it is only reported if it loses messages or order, and on an order-sensitive topic.
func (p *Pass) ReportSetting(f Fault, aspect model.Aspect, advice string) {
	if w := f.Producer.Wrapper; w != nil && f.At.Class == source.Dependency {
		f.At, f.Remedy = f.Producer.Place(), ""
		if lever, ok := w.Lever(aspect); ok {
			advice, f.Related = advice+Through(f.Producer, aspect), append(f.Related, Note(lever.At, "%s takes the setting here", framework.Name(w.Package)))
			f.Curable = f.Curable || f.Producer.Open
		} else {
			ordered := p.Witness(f.Producer, func(s *model.Send) bool { return p.Topics.Of(s).Ordered() })
			if ordered == nil || aspect == model.Idempotence || aspect == model.Batching {
				return
			}
			advice, f.Send = NoSetting(w), cmp.Or(f.Send, ordered)
		}
	}
	f.Message += "; " + advice
	p.Report(f)
}

// Through returns what to add to a client's advice, to say where the wrapper that makes a producer takes it.
func Through(producer *model.Producer, aspect model.Aspect) string {
	if producer.Wrapper == nil {
		return ""
	}
	lever, ok := producer.Wrapper.Lever(aspect)
	f := cmp.Or(framework.Of(producer.Wrapper.Package), &framework.Framework{})
	switch {
	case !ok:
		return ""
	case aspect == model.Partitioning && f.Partitioner != "":
		return ", " + f.Partitioner
	case f.Config != "":
		return ", " + f.Config
	case lever.Name != "":
		return fmt.Sprintf(", through %s of %s", lever.Name, framework.Name(producer.Wrapper.Package))
	}
	return ", through the settings of " + framework.Name(producer.Wrapper.Package)
}

// NoSetting is the advice for a fault that a wrapper does not let its user change.
func NoSetting(w *model.Wrapper) string {
	return "this version of " + framework.Name(w.Package) + " offers no setting for that, so change the library or send with the client itself"
}
