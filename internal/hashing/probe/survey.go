package probe

import "slices"

// survey is a first look at one variant: does the key matter, and is its partition always the same?
type survey struct {
	session  *session
	control  *session // gets other keys of the same lengths, for which a counter or a random pick does the same
	keys     []string // a few ordinary keys, then those made from the code's constants
	outcomes []outcome
	readsKey bool
	steady   bool
}

func (e *examiner) survey(v variant) *survey {
	s := &survey{session: e.open(v, typicalCount, surveySeed), control: e.open(v, typicalCount, surveySeed), steady: true}
	// A hasher that is never reset gets slower with every key, so stop as soon as that shows.
	if s.try(ordinaryKeys()[:glanceSize]); s.readsKey && !s.steady {
		return s
	}
	s.try(ordinaryKeys()[glanceSize:surveySize])
	for i := 0; i < len(e.compared); i++ { // the list grows as new branches are taken
		s.try(e.specialKeys(i))
	}
	s.readsKey = s.readsKey || s.steady && varies(s.outcomes)
	return s
}

// try sends the keys that are new, and sends them again in reverse.
func (s *survey) try(keys []string) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(s.keys, key) })
	s.keys = append(s.keys, keys...)
	for _, key := range slices.Concat(keys, reversed(keys)) {
		o := s.session.send(key)
		s.outcomes = append(s.outcomes, o)
		if !s.readsKey {
			other := s.control.send(disguise(key))
			s.readsKey = isPlaced(o) && isPlaced(other) && o.partition != other.partition
		}
	}
	_, _, unsteady := conflict(s.outcomes[len(s.outcomes)-2*len(keys):])
	s.steady = s.steady && !unsteady
}

func reversed(keys []string) []string {
	keys = slices.Clone(keys)
	slices.Reverse(keys)
	return keys
}
