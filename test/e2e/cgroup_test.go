//go:build e2e && linux

package e2e

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// mountCgroups shows a machine its own cgroup as the whole of a version 2
// hierarchy, whichever layout the host has.
const mountCgroups = "mount -t cgroup2 cgroup2 /sys/fs/cgroup\n"

// confine gives the machine a cgroup of its own. It is removed after the test,
// with all that a container runtime has left below it.
func (m *machine) confine() {
	m.t.Helper()
	parent, err := ownCgroup()
	if err != nil {
		cannotRun(m.t, err.Error())
	}
	dir, err := os.MkdirTemp(parent, "runctx-e2e-")
	if err != nil {
		cannotRun(m.t, "it needs a cgroup: "+err.Error())
	}
	m.t.Cleanup(func() { m.must(removeCgroup(dir)) })
	m.cgroup, err = os.Open(dir)
	m.must(err)
	m.t.Cleanup(func() { m.must(m.cgroup.Close()) })
}

func ownCgroup() (string, error) {
	memberships, err := os.ReadFile("/proc/self/cgroup")
	if err != nil {
		return "", err
	}
	_, own, _ := strings.Cut("\n"+string(memberships), "\n0::")
	for _, mount := range []string{"/sys/fs/cgroup", "/sys/fs/cgroup/unified"} {
		var stat unix.Statfs_t
		if unix.Statfs(mount, &stat) == nil && stat.Type == unix.CGROUP2_SUPER_MAGIC {
			return filepath.Join(mount, strings.TrimSpace(own)), nil
		}
	}
	return "", errors.New("it needs a version 2 cgroup hierarchy")
}

// removeCgroup removes the deepest first.
func removeCgroup(top string) error {
	var dirs []string
	err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			dirs = append(dirs, path)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, dir := range slices.Backward(dirs) {
		if err := os.Remove(dir); err != nil {
			return err
		}
	}
	return nil
}
