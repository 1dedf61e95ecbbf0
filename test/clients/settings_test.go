//go:build clients && linux

package clients

import (
	"encoding/json"
	"fmt"
	"strings"
)

// eventNames maps runctx's names for events to a host's.
type eventNames map[string]string

var (
	claudeEvents = eventNames{
		"session-start": "SessionStart", "prompt": "UserPromptSubmit", "pre-tool": "PreToolUse",
		"post-tool": "PostToolUse", "stop": "Stop", "session-end": "SessionEnd",
	}
	geminiEvents = eventNames{
		"session-start": "SessionStart", "prompt": "BeforeAgent", "pre-tool": "BeforeTool",
		"post-tool": "AfterTool", "stop": "AfterAgent", "session-end": "SessionEnd",
	}
	copilotEvents = eventNames{
		"session-start": "sessionStart", "prompt": "userPromptSubmitted", "pre-tool": "preToolUse",
		"post-tool": "postToolUse", "stop": "agentStop", "session-end": "sessionEnd",
	}
)

func nestedEntry(command string) string {
	return fmt.Sprintf(`[{"hooks": [{"type": "command", "command": %s}]}]`, toJSON(command))
}

func copilotEntry(command string) string {
	return fmt.Sprintf(`[{"type": "command", "bash": %s}]`, toJSON(command))
}

// addCommands registers a shell command for each event, with no help from runctx.
func (h *home) addCommands(byEvent map[string]string) {
	h.t.Helper()
	var members []string
	for event, command := range byEvent {
		members = append(members, toJSON(h.client.events[event])+": "+h.client.hookEntry(command))
	}
	h.addHooks(`{"hooks": {` + strings.Join(members, ", ") + `}}`)
}

// addHooks merges the keys of a JSON object into the file that the client reads hooks from.
func (h *home) addHooks(object string) {
	h.t.Helper()
	var settings map[string]json.RawMessage
	if existing := h.read(h.client.hooksFile); existing != "" {
		must(h.t, json.Unmarshal([]byte(existing), &settings))
	}
	if err := json.Unmarshal([]byte(object), &settings); err != nil {
		h.t.Fatalf("the hooks are not one JSON object: %v\n%s", err, object)
	}
	merged, err := json.Marshal(settings)
	must(h.t, err)
	h.write(h.client.hooksFile, string(merged))
}
