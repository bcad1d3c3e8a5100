package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kafkalint/kafkalint/internal/check"
	"github.com/kafkalint/kafkalint/internal/checkout"
	"github.com/kafkalint/kafkalint/internal/model"
	"github.com/kafkalint/kafkalint/internal/policy"
	"github.com/kafkalint/kafkalint/internal/policy/names"
	"github.com/kafkalint/kafkalint/internal/report"
)

// unheldVariables words the entries under variables that fit no topic, although all the code that they can be meant for was checked.
func unheldVariables(tree *report.Tree, result *check.Result) (notes []string) {
	if len(result.Errors) > 0 {
		return nil
	}
	settled := map[policy.Variable]bool{}
	var unnamed []string // the holders of topics that are still unknown
	anyTopic := false
	for _, p := range result.Programs {
		for _, topic := range topicsOf(p.Model) {
			anyTopic = true
			for _, v := range p.Config.Variables {
				settled[v] = settled[v] || v.Fits(p.Model.Package, topic.Holders)
			}
			if !topic.Fixed() {
				unnamed = append(unnamed, topic.Holders...)
			}
		}
	}
	if !anyTopic { // such as a module that only publishes the file
		return nil
	}
	for _, module := range slices.Sorted(maps.Keys(result.Whole)) {
		for _, v := range result.Whole[module].Variables {
			if dir := meantFor(tree, v, module); !settled[v] && dir != "" && checkedWhole(result, dir) {
				settled[v] = true
				notes = append(notes, unheldNote(tree, v, unnamed))
			}
		}
	}
	return notes
}

func topicsOf(program *model.Program) (topics []model.Topic) {
	for _, s := range program.Sends {
		topics = append(topics, s.Topic)
	}
	for _, change := range program.Admin {
		topics = append(topics, change.Topic)
	}
	return topics
}

// meantFor returns the directory that holds all the code which an entry of a module's configuration can be
// meant for, or "". A file that is only extended, or named by -config, may serve other repositories too.
func meantFor(tree *report.Tree, v policy.Variable, module string) string {
	if v.For != "" && policy.Scope(tree.Module(filepath.Join(module, "go.mod"))).Covers(string(v.For)) {
		return module
	}
	dir := filepath.Dir(v.File)
	if slices.Contains(policy.FileNames, filepath.Base(v.File)) && slices.Contains(slices.Collect(checkout.Upward(module)), dir) &&
		(dir == module || checkout.IsRepositoryRoot(dir)) {
		return dir
	}
	return ""
}

// checkedWhole reports whether every module in or below dir was.
func checkedWhole(result *check.Result, dir string) bool {
	for module := range checkout.Modules(dir) {
		if result.Whole[module] == nil {
			return false
		}
	}
	return true
}

func unheldNote(tree *report.Tree, v policy.Variable, holders []string) string {
	scope, advice := "", "see the holders in 'kafkalint inventory -format=json'"
	if v.For != "" {
		scope = " in " + string(v.For)
	}
	folded := make([]string, len(holders))
	for i, holder := range holders {
		folded[i] = strings.ToLower(holder)
	}
	if nearest, ok := names.Misspelt(v.Name, folded); ok && !slices.Contains(holders, v.Name) {
		advice = fmt.Sprintf("did you mean %q?", holders[slices.Index(folded, nearest)])
	}
	return fmt.Sprintf("%s:%d: no topic goes by the name %q%s, so this entry has no effect; %s", tree.Path(v.File), v.Line, v.Name, scope, advice)
}
