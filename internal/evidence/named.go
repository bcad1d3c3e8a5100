package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
)

// Named returns the program with the names that the configuration gives to topics which
// are only known at run time. The program itself is shared and cached, so it is not changed.
func Named(program *model.Program, config *policy.Config) *model.Program {
	if len(config.Variables)+len(config.EnvFiles) == 0 {
		return program
	}
	named := *program
	named.Sends, named.Admin, named.Gaps = copies(program.Sends), copies(program.Admin), slices.Clone(program.Gaps)
	var topics []*model.Topic
	for _, s := range named.Sends {
		topics = append(topics, &s.Topic)
		if held := config.Held(program.Package, s.Topic.Holders); len(held) > 1 && !s.Topic.Fixed() {
			named.Gaps = append(named.Gaps, model.Gap{
				At:     cmp.Or(s.Topic.Supplier, s.Entry),
				Reason: fmt.Sprintf("env files disagree about this topic (%s); say which program each is for", strings.Join(held, ", ")),
			})
		}
	}
	for _, change := range named.Admin {
		topics = append(topics, &change.Topic)
	}

	// One unknown value can go by several names, and is still one topic. Two equal defaults need not be.
	names, byID := make([]string, len(topics)), map[string]string{}
	for i, t := range topics {
		if held := config.Held(program.Package, t.Holders); len(held) == 1 && !t.Fixed() {
			if names[i] = held[0]; !t.Default && t.ID != "" {
				byID[t.ID] = held[0]
			}
		}
	}
	for i, t := range topics {
		if name := cmp.Or(names[i], byID[t.ID]); name != "" {
			id, partial := name, strings.Contains(name, "*")
			if partial { // equal patterns need not be one topic
				id += t.ID
			}
			t.Name, t.ID, t.Partial, t.Default = name, id, partial, false
		}
	}
	return &named
}

func copies[T any](list []*T) []*T {
	out := make([]*T, len(list))
	for i, item := range list {
		out[i] = new(*item)
	}
	return out
}
