//go:build clients && linux

package clients

import "strings"

// applyPatch calls the edit tool that Codex and Copilot CLI offer to OpenAI's models.
func applyPatch(lines ...string) call {
	return call{tool: "apply_patch", text: "*** Begin Patch\n" + strings.Join(lines, "\n") + "\n*** End Patch\n"}
}

func patchAdding(path, line string) call {
	return applyPatch("*** Add File: "+path, "+"+line)
}

func patchUpdating(path, before, after string) call {
	return applyPatch("*** Update File: "+path, "@@", "-"+before, "+"+after)
}
