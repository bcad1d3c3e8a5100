package load

import "sync"

// stage is a step that every module goes through.
type stage int

const (
	listing stage = iota
	checking
	analysing
)

var stageNames = [...]string{"listing modules", "checking packages", "analysing programs"}

// progress sums each stage over the modules, which run concurrently.
type progress struct {
	report      func(stage string, done, total int)
	mu          sync.Mutex
	done, total [len(stageNames)]int
}

func (p *progress) add(s stage, done, total int) {
	if p.report == nil || done+total == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done[s] += done
	p.total[s] += total
	p.report(stageNames[s], p.done[s], p.total[s])
}
