//go:build !linux && !darwin && !windows

package capture

import "github.com/runctx/runctx/internal/snapshot"

func ancestors() []snapshot.Ancestor { return nil }
