// Cached calls the library between marks that strace shows.
package main

import (
	"fmt"
	"runtime"

	"golang.org/x/sys/unix"

	"github.com/runctx/runctx"
)

// strace follows the first thread alone.
func init() { runtime.LockOSThread() }

func main() {
	mark("start-up")
	inside, pane, socket := runctx.InsideTmux(), runctx.LeaderPaneID(), runctx.TmuxSocket()
	mark("first")
	first := runctx.Current()
	runtime.Gosched() // A fresh time slice makes preemption between the marks unlikely.
	mark("second")
	second := runctx.Current()
	mark("end")
	fmt.Println(inside, pane, socket, first.Context, second.Context)
}

func mark(name string) { _ = unix.Access("/mark/"+name, unix.F_OK) }
