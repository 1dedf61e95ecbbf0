package runctx_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/runctx/runctx"
)

// baseSignals lists what each base signal is, apart from the code that tests it.
var baseSignals = []struct{ class, variable, file, cwd string }{
	{class: "strong", variable: "CODESPACES"},
	{class: "strong", variable: "REMOTE_CONTAINERS"},
	{class: "strong", variable: "GITPOD_WORKSPACE_ID"},
	{class: "strong", variable: "VSCODE_REMOTE_CONTAINERS_SESSION"},
	{class: "strong", cwd: "/workspaces/app"},
	{class: "strong", cwd: "/workspace/app"},
	{class: "variable", variable: "CONTAINER_ID"},
	{class: "marker", file: "/.dockerenv"},
	{class: "marker", file: "/run/.containerenv"},
	{class: "ssh", variable: "SSH_CLIENT"},
	{class: "ssh", variable: "SSH_CONNECTION"},
	{class: "config", file: ".devcontainer/devcontainer.json"},
}

// baseMachine returns a machine with the signals in the bit set, the names that
// must be listed, and the classes that fired.
func baseMachine(set int) (s runctx.Snapshot, names []string, fired map[string]bool) {
	s = runctx.Snapshot{OS: "linux", Cwd: "/home/dev/app", Env: map[string]string{}, Files: map[string]string{}}
	fired = map[string]bool{}
	for i, signal := range baseSignals {
		if set&(1<<i) == 0 || signal.cwd != "" && s.Cwd != "/home/dev/app" {
			continue
		}
		fired[signal.class] = true
		names = append(names, signal.variable+signal.file+signal.cwd)
		switch {
		case signal.variable != "":
			s.Env[signal.variable] = "true"
		case signal.cwd != "":
			s.Cwd = signal.cwd
		case signal.class == "config":
			s.Files[s.Cwd+"/"+signal.file] = "{}"
		default:
			s.Files[signal.file] = ""
		}
	}
	return s, names, fired
}

func baseVerdict(fired map[string]bool) runctx.Context {
	if fired["strong"] || fired["ssh"] && !fired["marker"] || fired["marker"] && fired["variable"] {
		return runctx.Remote
	}
	if len(fired) > 0 {
		return runctx.Uncertain
	}
	return runctx.Local
}

func TestEveryCombinationOfBaseSignals(t *testing.T) {
	for set := range 1 << len(baseSignals) {
		s, names, fired := baseMachine(set)
		f := runctx.Detect(s)
		context := baseVerdict(fired)
		sshOnly := fired["ssh"] && !fired["strong"] && !fired["variable"] && !fired["marker"]
		if f.Context != context || (f.Confidence == runctx.Low) != (context == runctx.Uncertain) || f.SSHOnly != sshOnly || !strings.HasSuffix(f.Notes, ".") {
			t.Fatalf("%v: got %s, %s, ssh_only %v, notes %q; want %s, ssh_only %v", names, f.Context, f.Confidence, f.SSHOnly, f.Notes, context, sshOnly)
		}
		if !slices.EqualFunc(f.Signals, names, strings.Contains) {
			t.Fatalf("signals = %q, want one for each of %q", f.Signals, names)
		}
	}
}

func TestNearMisses(t *testing.T) {
	for _, s := range []runctx.Snapshot{
		{Env: map[string]string{"CODESPACES": "1", "REMOTE_CONTAINERS": "1"}},
		{Env: map[string]string{"CODESPACES": "TRUE", "REMOTE_CONTAINERS": "true "}},
		{Env: map[string]string{"GITPOD_WORKSPACE_ID": "", "VSCODE_REMOTE_CONTAINERS_SESSION": "", "CONTAINER_ID": "", "SSH_CLIENT": "", "SSH_CONNECTION": ""}},
		{Cwd: "/workspaces-old/app"},
		{Cwd: "/workspaces"},
		{Cwd: "/home/dev/workspace/app"},
		{Cwd: "/app", Files: map[string]string{"/app/.dockerenv": "", "/.dockerenv.old": "", "/app/.devcontainer.json": "", "/app/.devcontainer/Dockerfile": ""}},
	} {
		s.OS = "linux"
		if f := runctx.Detect(s); f.Context != runctx.Local || len(f.Signals) != 0 {
			t.Errorf("%+v: got %s with %q, want local with no signals", s, f.Context, f.Signals)
		}
	}
}

func TestNotesDoubtAMisleadingSignal(t *testing.T) {
	doubts := map[string]string{
		"vm-with-stray-dockerenv":   "left over from an image",
		"distrobox-on-desktop":      "But this is Distrobox",
		"lab-tmux-stale-ssh-client": "SSH_CLIENT is probably stale",
	}
	for _, c := range loadCases(t, "places") {
		notes := runctx.Detect(c.public()).Notes
		for name, doubt := range doubts {
			if strings.Contains(notes, doubt) != (c.Name == name) {
				t.Errorf("%s: notes = %q; only %s should say %q", c.Name, notes, name, doubt)
			}
		}
	}
}

func TestFurtherEvidenceIsListedWhenItRaises(t *testing.T) {
	s := runctx.Snapshot{OS: "linux", Env: map[string]string{"GITHUB_ACTIONS": "true"}, Files: map[string]string{"/.dockerenv": ""}}
	want := []string{"/.dockerenv exists (no container env vars to confirm)", "GITHUB_ACTIONS=true (GitHub Actions)"}
	if f := runctx.Detect(s); !slices.Equal(f.Signals, want) || f.Notes != "Running in CI: GitHub Actions." {
		t.Errorf("got %q and %q, want %q and a note on CI", f.Signals, f.Notes, want)
	}
}

func TestOnlyAManagersVariableConfirmsAMarker(t *testing.T) {
	for value, confirms := range map[string]bool{"docker": true, "oci": false, "wsl": false} {
		s := runctx.Snapshot{OS: "linux", Env: map[string]string{"container": value}, Files: map[string]string{"/.dockerenv": ""}}
		if signal := runctx.Detect(s).Signals[0]; strings.Contains(signal, "no container env vars") == confirms {
			t.Errorf("container=%s: the signal is %q", value, signal)
		}
	}
}
