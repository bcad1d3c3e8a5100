package binaryid

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

func TestTheBuildIDIsInWhatIsHashed(t *testing.T) {
	name, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	id, err := exec.Command("go", "tool", "buildid", name).Output()
	if id = bytes.TrimSpace(id); err != nil || len(id) == 0 {
		t.Fatalf("go tool buildid printed %q: %v", id, err)
	}
	data, err := os.ReadFile(name)
	if err != nil || !bytes.Contains(data[:headBytes], id) {
		t.Errorf("%s is not in the first %d bytes: %v", id, headBytes, err)
	}
	if got, err := Get(); err != nil || got == "" {
		t.Errorf("Get() = %q, %v", got, err)
	}
}
