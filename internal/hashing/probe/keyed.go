package probe

import (
	"slices"

	"github.com/kafkalint/kafkalint/internal/hashing"
	"github.com/kafkalint/kafkalint/internal/model"
)

// sweep is the full set of probes of a partitioner that routes by key.
type sweep struct {
	*examiner
	survey   *survey
	ordinary []outcome // all ordinary keys, with typicalCount partitions
	outcomes []outcome // of all probes that have a key, the most readable first
	keyless  []outcome // of nil and empty keys, which a partitioner may treat as it likes
	smallest []outcome // of smallestHashKeys; too rare to count as a difference, so they only have to be in range
}

func (e *examiner) sweep(s *survey) *sweep {
	w := &sweep{examiner: e, survey: s}
	if !s.steady {
		w.outcomes = s.outcomes
		return w
	}
	special := s.keys[surveySize:]
	probe := func(partitions int, keys ...[]string) {
		session := e.open(s.session.variant, partitions, sweepSeed)
		w.outcomes = append(w.outcomes, session.sendAll(slices.Concat(keys...))...)
		w.keyless = append(w.keyless, session.sendBytes([]byte{}), session.sendBytes(nil))
	}
	probe(typicalCount, ordinaryKeys(), special, edgeKeys())
	w.ordinary = w.outcomes[:len(ordinaryKeys())]
	if !slices.ContainsFunc(w.ordinary, isPlaced) { // the survey used up the steps
		w.ordinary = s.outcomes
	}
	w.outcomes = append(w.outcomes, s.outcomes...)
	probe(typicalCount, reversed(s.keys[:glanceSize]))
	for _, partitions := range otherCounts {
		probe(partitions, s.keys[:2*glanceSize], special[:min(len(special), 2*surveySize)])
	}
	probe(largeCount, s.keys[:glanceSize], special, edgeKeys(), longKeys())
	w.smallest = e.open(s.session.variant, typicalCount, sweepSeed).sendAll(smallestHashKeys())
	return w
}

func (e *examiner) examineKeyed(s *survey) model.Partitioner {
	w := e.sweep(s)
	p := e.custom(model.Other)
	p.Custom.ReadsKey, p.HashesEmptyKey = true, s.session.hashesEmptyKey()
	if cause, d := w.instability(); cause != "" {
		p.Custom.Defect, p.Custom.DefectAdvice = d.what, d.advice
		for _, scheme := range model.Hashes {
			p.Custom.Mismatches = append(p.Custom.Mismatches, model.Mismatch{Reference: scheme, Cause: cause})
		}
		return p
	}
	for _, ref := range references() {
		if mismatch, differs := w.mismatch(ref); differs {
			p.Custom.Mismatches = append(p.Custom.Mismatches, mismatch)
		} else {
			p.Scheme = ref.scheme
		}
	}
	// A counterexample holds whatever the undecided probes would do; agreement does not.
	if o, ok := find(w.outcomes, isUndecided); ok && p.Scheme != model.Other {
		return e.undecided(o)
	}
	d := w.defect(p.Scheme != model.Other)
	p.Custom.Defect, p.Custom.DefectAdvice, p.Custom.DefectAtInstall = d.what, d.advice, d.atInstall
	p.Custom.ReadsKeyPart = p.Scheme == model.Other && w.readsPart()
	c := delegate(w.outcomes)
	if c != nil && e.function == nil {
		p.Name = string(c.by)
	}
	if c != nil && c.scheme == p.Scheme && d.what == "" {
		if p.Custom.ReadsPartition { // unlike the built-in, it honours that field
			p.Custom.Mismatches = nil
		} else {
			p.Name, p.Custom = string(c.by), nil
		}
	}
	return p
}

// differs returns the test for an outcome that the scheme would not give.
func differs(scheme model.Scheme) func(outcome) bool {
	return func(o outcome) bool {
		return isPlaced(o) && o.partition != hashing.Partition(scheme, []byte(o.key), o.partitions)
	}
}

func (w *sweep) mismatch(ref reference) (model.Mismatch, bool) {
	wrong := differs(ref.scheme)
	if !slices.ContainsFunc(w.outcomes, wrong) {
		return model.Mismatch{}, false
	}
	cause, shown := w.cause(ref)
	candidates := slices.Concat(shown, w.outcomes)
	example, ok := find(candidates, func(o outcome) bool { return wrong(o) && o.inRange() })
	if !ok {
		example, _ = find(candidates, wrong)
	}
	ordinary := w.ordinary
	if example.partitions != typicalCount {
		ordinary = w.open(w.survey.session.variant, example.partitions, sweepSeed).sendAll(ordinaryKeys())
	}
	total := max(1, count(ordinary, isPlaced))
	return model.Mismatch{
		Reference: ref.scheme, Cause: cause, AtInstall: w.isMisinstalled(ref),
		Key: example.key, Partitions: example.partitions,
		Got: example.partition, Want: hashing.Partition(ref.scheme, []byte(example.key), example.partitions),
		Percent: (100*count(ordinary, wrong) + total/2) / total,
	}, true
}

// isMisinstalled reports whether a built-in is given the reference's hash and reduces it in another way.
func (w *sweep) isMisinstalled(ref reference) bool {
	return !slices.ContainsFunc(w.outcomes, func(o outcome) bool {
		c := o.choice()
		return isPlaced(o) && (c == nil || c.hash != ref.hash([]byte(o.key)))
	})
}
