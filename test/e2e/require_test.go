//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// systemDirs hold the host's programs that a machine can run.
var systemDirs = []string{"/usr/sbin", "/usr/bin", "/sbin", "/bin"}

// cannotRun skips the test, or fails it where every test is required to run.
func cannotRun(t *testing.T, why string) {
	t.Helper()
	if os.Getenv("RUNCTX_E2E_REQUIRED") == "1" {
		t.Fatal("cannot run, and RUNCTX_E2E_REQUIRED=1: " + why)
	}
	t.Skip("cannot run: " + why)
}

// installed returns the path of one of the host's programs.
func installed(t *testing.T, name string) string {
	t.Helper()
	for _, dir := range systemDirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	cannotRun(t, name+" is not installed")
	return ""
}

func requireNamespaces(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		cannotRun(t, "it needs root")
	}
	installed(t, "unshare")
	if err := tryNamespaces(); err != nil {
		cannotRun(t, "it needs new namespaces: "+err.Error())
	}
}

var tryNamespaces = sync.OnceValue(func() error {
	cmd := exec.Command("unshare", slices.Concat(namespaces, []string{"--pid", "--fork", "--mount-proc", "true"})...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})
