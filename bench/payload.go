//go:build linux

package main

import (
	"fmt"
	"strings"
	"time"
)

// payload shows how "hook run" grows with the payload. The handler counts what it
// is given, which also shows that it got it all.
func (b *bench) payload() error {
	const line = `a line of ordinary text, with a \"quotation\" in it\n`
	shapes := [][2]string{
		{"a tool's output", `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":{"command":"ls"},"tool_response":{"stdout":"%s"}}`},
		{"a file to write", `{"hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{"file_path":"/a","content":"%s"}}`},
		{"a shell command", `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"%s"}}`},
	}
	for _, shape := range shapes {
		for _, mib := range []int{6, 20, 60} {
			s := subject{name: fmt.Sprintf("%s of %d MiB: memory", shape[0], mib), want: `"additionalContext":"whole"`}
			s.payload = fmt.Appendf(nil, shape[1], strings.Repeat(line, mib<<20/len(line)))
			count := fmt.Sprintf(`[ "$(wc -c)" -gt %d ] && echo whole`, 2*len(s.payload)-len(shape[1]))
			s.args = []string{"runctx", "hook", "run", "--text", "--", "sh", "-c", count}
			memory, took, err := b.peak(s)
			if err != nil {
				return err
			}
			if mib == 60 {
				s.limit = 8
			}
			b.report(s.name, memory/float64(mib), s.limit, "x", fmt.Sprintf("%v a MiB", (took/time.Duration(mib)).Round(time.Millisecond)))
		}
	}
	return nil
}
