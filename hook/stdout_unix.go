//go:build unix

package hook

import (
	"os"

	"golang.org/x/sys/unix"
)

// divertStdout returns the real standard output, and points descriptor 1 at
// standard error. That also catches writers made earlier, and child processes.
func divertStdout() *os.File {
	saved, err := unix.FcntlInt(1, unix.F_DUPFD_CLOEXEC, 3)
	if err != nil || unix.Dup2(2, 1) != nil {
		return os.Stdout
	}
	return os.NewFile(uintptr(saved), "stdout")
}
