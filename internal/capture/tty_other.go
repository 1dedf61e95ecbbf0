//go:build !unix && !windows

package capture

import "github.com/runctx/runctx/internal/snapshot"

func terminals() snapshot.TTY { return snapshot.TTY{} }

func windowsBuild() int { return 0 }
