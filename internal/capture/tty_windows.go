package capture

import (
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/term"

	"github.com/runctx/runctx/internal/procfs"
	"github.com/runctx/runctx/internal/snapshot"
)

func terminals() snapshot.TTY {
	return snapshot.TTY{Stdin: isTerminal(windows.Stdin), Stdout: isTerminal(windows.Stdout), Stderr: isTerminal(windows.Stderr)}
}

// isTerminal also knows mintty, whose terminals are named pipes.
func isTerminal(h windows.Handle) bool {
	if term.IsTerminal(int(h)) {
		return true
	}
	if kind, _ := windows.GetFileType(h); kind != windows.FILE_TYPE_PIPE {
		return false
	}
	var info struct { // FILE_NAME_INFO
		size uint32
		name [windows.MAX_PATH]uint16
	}
	err := windows.GetFileInformationByHandleEx(h, windows.FileNameInfo, (*byte)(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)))
	return err == nil && procfs.IsCygwinTerminal(windows.UTF16ToString(info.name[:]))
}

func windowsBuild() int { return int(windows.RtlGetVersion().BuildNumber) }
