package system

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/termhood/termhood/experiments"
)

func TestTasksRunOneByOneGiveTheSameBytes(t *testing.T) {
	u := newUser(t)
	var plan struct{ Tasks []experiments.Task }
	u.must(json.Unmarshal([]byte(u.exits(0, u.termhood("plan", "demo", "--json"))), &plan))
	last := plan.Tasks[len(plan.Tasks)-1]
	if out := u.exits(1, u.termhood("task", "demo", last.Key, "--receipt", "last")); !strings.Contains(out, "missing from the store") {
		t.Errorf("a task without its inputs says: %s", out)
	}
	if _, err := os.Stat(u.path("last")); err == nil {
		t.Error("a failed task left a receipt")
	}
	if out := u.exits(2, u.termhood("task", "demo", last.Key, "--set", "seed=1")); !strings.Contains(out, "make it again") {
		t.Errorf("a task of another plan says: %s", out)
	}
	for _, task := range append(plan.Tasks, last) {
		u.exits(0, u.termhood("task", "demo", task.Key, "--receipt", "receipts/"+task.Key))
	}
	if out := u.exits(0, u.termhood("run", "demo")); !strings.Contains(out, " 0 computed") || len(u.outputs("receipts")) != len(plan.Tasks) {
		t.Errorf("with %d receipts for %d tasks:\n%s", len(u.outputs("receipts")), len(plan.Tasks), out)
	}
	u.sameOutputs(demoOutputs(t), "out")
}
