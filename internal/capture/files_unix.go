//go:build unix

package capture

import (
	"errors"
	"strings"

	"golang.org/x/sys/unix"
)

func exists(path string) bool {
	var st unix.Stat_t
	return unix.Stat(path, &st) == nil
}

func executable(path string) bool {
	var st unix.Stat_t
	return unix.Stat(path, &st) == nil && st.Mode&unix.S_IFMT == unix.S_IFREG && st.Mode&0o111 != 0
}

// readFile uses plain system calls: os.Open would start the runtime's poller,
// and would wait for ever on a named pipe.
func readFile(path string, limit int) (string, bool) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		return "", false
	}
	defer unix.Close(fd) //nolint:errcheck // Nothing was written.
	var content strings.Builder
	var buf [2048]byte
	for content.Len() < limit {
		n, err := unix.Read(fd, buf[:])
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if n <= 0 {
			return content.String(), err == nil
		}
		content.Grow(n) // Grow doubles, where Write alone would add a quarter.
		content.Write(buf[:n])
	}
	return content.String(), true
}
