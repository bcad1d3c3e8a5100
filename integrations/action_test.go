//go:build unix

// Package integrations tests the files that other tools read to run kafkalint.
package integrations

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Run string
			Env map[string]string
		}
	}
}

func readAction(t *testing.T) action {
	t.Helper()
	data, err := os.ReadFile("../action.yml")
	if err != nil {
		t.Fatal(err)
	}
	var a action
	if err := yaml.Unmarshal(data, &a); err != nil {
		t.Fatal(err)
	}
	return a
}

func TestScriptsInterpolateNothing(t *testing.T) {
	for _, step := range readAction(t).Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("an expression is pasted into a script:\n%s", step.Run)
		}
	}
}

// The last step is run as a runner would, with a kafkalint that prints its arguments and the go command's settings.
func TestActionRunsKafkalint(t *testing.T) {
	a := readAction(t)
	step := a.Runs.Steps[len(a.Runs.Steps)-1]
	temp := t.TempDir()
	if err := os.Mkdir(filepath.Join(temp, "kafkalint-bin"), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(temp, "kafkalint-bin", "kafkalint"), []byte("#!/bin/sh\nprintf '[%s]' \"$@\" $GOTOOLCHAIN ${GOVCS:+\"$GOVCS\"}\nexit $STATUS\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	type with = map[string]string
	tests := []struct {
		event, status string
		with          with
		output        string
		exit          int
	}{
		{"pull_request", "0", nil, "[review][./...]", 0},
		{"merge_group", "1", nil, "[review][./...]", 1},
		{"pull_request_target", "0", nil, "[review][./...][local][private:git,*:off]", 0},
		{"push", "1", nil, "[-format=github][./...]", 1},
		{"pull_request", "1", with{"mode": "check", "fail-on-findings": "false"}, "[-format=github][./...]", 0},
		{"pull_request", "2", with{"fail-on-findings": "false"}, "[review][./...]", 2},
		{"push", "0", with{"mode": "review", "args": "-strict\n-pr=7", "packages": "* $(true);"}, "[review][-strict][-pr=7][*][$(true);]", 0},
		{"push", "0", with{"mode": "other"}, "::error::mode must be auto, review or check\n", 2},
	}
	expression := regexp.MustCompile(`^\$\{\{ inputs\.(\S+) }}$`)
	for _, test := range tests {
		cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Env = []string{"RUNNER_TEMP=" + temp, "GITHUB_EVENT_NAME=" + test.event, "STATUS=" + test.status}
		for name, value := range step.Env {
			input := expression.ReplaceAllString(value, "$1")
			value, ok := test.with[input]
			if !ok {
				value = a.Inputs[input].Default
			}
			cmd.Env = append(cmd.Env, name+"="+value)
		}
		output, err := cmd.CombinedOutput()
		if string(output) != test.output || cmd.ProcessState.ExitCode() != test.exit {
			t.Errorf("%s with %v: got %q, %v; want %q, exit status %d", test.event, test.with, output, err, test.output, test.exit)
		}
	}
}
