package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"runctx": main}) }

func TestScripts(t *testing.T) {
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repository)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			home := "HOME"
			if runtime.GOOS == "windows" {
				home = "USERPROFILE"
			}
			env.Setenv(home, filepath.Join(env.WorkDir, "home"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "ended": ended},
	})
}

// status runs a command and checks its exit status: status N COMMAND...
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(*exec.ExitError) //nolint:errorlint // Exec returns it bare.
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// ended waits until the process whose id is in a file is gone or is a zombie.
func ended(ts *testscript.TestScript, _ bool, args []string) {
	pid := strings.TrimSpace(ts.ReadFile(args[0]))
	for range 200 {
		var state string
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); runtime.GOOS != "linux" {
			output, _ := exec.Command("ps", "-o", "state=", "-p", pid).Output()
			state = strings.TrimSpace(string(output))
		} else if err == nil {
			_, state, _ = strings.Cut(string(stat), ") ")
		}
		if state == "" || state[0] == 'Z' {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	ts.Fatalf("process %s is still running", pid)
}
