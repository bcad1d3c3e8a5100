package review

import "time"

var (
	Prose = prose
	Code  = code
)

// Hurry shortens the pauses between retries.
func (s *Settings) Hurry() { s.pause = time.Millisecond }
