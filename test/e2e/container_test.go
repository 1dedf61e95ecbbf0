//go:build e2e && linux

package e2e

import "testing"

// makeTree fills /tree with a root that can run observe.
const makeTree = `
mkdir /tree; cd /tree
mkdir -p bin dev etc proc run sys tmp usr/local/bin
cp /etc/os-release etc
cp /bin/busybox bin/sh
cp /usr/local/bin/runctx /usr/local/bin/observe usr/local/bin
cd /
`

const (
	importImage = "tar -C /tree -cf /tmp/tree.tar .; podman import --quiet /tmp/tree.tar localhost/lab >&2\n"
	podmanRun   = "podman run --rm --network=none --pull=never "

	// Without the variable, nspawn leaves a cgroup in the host's version 1 hierarchy.
	nspawn = "SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 systemd-nspawn --quiet --directory /tree " +
		"--register=no --keep-unit --private-network --console=pipe"
)

const lxcConfig = `lxc.rootfs.path = dir:/tree
lxc.net.0.type = empty
lxc.mount.auto = proc:mixed sys:ro
lxc.autodev = 1
`

func TestContainers(t *testing.T) {
	podman := []string{"podman", "runc"}
	for _, c := range []struct {
		name  string
		needs []string
		// enter is followed by the command to run inside.
		enter              string
		container, context string
	}{
		{"podman image", podman, importImage + podmanRun + "--cgroupns=host localhost/lab", "podman", "remote"},
		// No marker and no telling cgroup: the variable and the files bound into /etc remain.
		{"podman without its marker", podman, importImage + podmanRun + "--tmpfs /run --cgroupns=private localhost/lab", "podman", "remote"},
		// Podman sets no variable here, so nothing confirms the marker.
		{"podman rootfs", podman, podmanRun + "--rootfs /tree", "podman", "uncertain"},
		{"systemd-nspawn", []string{"systemd-nspawn"}, nspawn, "systemd-nspawn", "remote"},
		{"lxc", []string{"lxc-execute"}, "lxc-execute --name lab --lxcpath /tmp --rcfile /lab/lxc.conf --", "lxc", "remote"},
		{"bubblewrap", []string{"bwrap"}, "bwrap --unshare-all --ro-bind /tree / --proc /proc --dev /dev", "bubblewrap", "local"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := newMachine(t, append(c.needs, "busybox")...)
			m.confine()
			m.write("lxc.conf", lxcConfig)
			m.observe(mountCgroups + makeTree + c.enter + " /usr/local/bin/observe").want(facts{
				"container": c.container, "context": c.context,
				"ssh_only": "false", "workspace": "", "login": "", "can.browser": "false",
			})
		})
	}
}
