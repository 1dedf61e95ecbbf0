//go:build clients && linux

package clients

import (
	"net/http"
	"strings"
	"testing"
)

// TestIsolation checks what makes it safe to run a client with approvals switched off.
func TestIsolation(t *testing.T) {
	t.Setenv("OUTSIDE", "1")
	for _, tc := range []struct{ name, script, want string }{
		{"only loopback", `sed -n 's/^ *\([^ ]*\):.*/\1/p' /proc/net/dev`, "lo"},
		{"own processes", `echo $PPID`, "1"},
		{"own environment", `echo ${OUTSIDE-unset}`, "unset"},
		{"not root", `id -u`, "1000"},
		{"no capabilities", `sed -n 's/^CapEff:\t//p' /proc/self/status`, "0000000000000000"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			out, err := runSandboxed(t.Context(), t.TempDir(), nil, []string{"/bin/sh", "-c", tc.script}, http.NotFoundHandler())
			if got := strings.TrimSpace(out); err != nil || got != tc.want {
				t.Errorf("got %q and error %v, want %q", got, err, tc.want)
			}
		})
	}
}
