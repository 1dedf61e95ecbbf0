package main

import (
	"testing"

	"github.com/runctx/runctx/hook"
)

func TestHandle(t *testing.T) {
	for _, tt := range []struct {
		kind  hook.ToolKind
		paths []string
		want  hook.Decision
	}{
		{hook.Write, []string{"/app/.env"}, hook.Deny},
		{hook.Write, []string{"/app/main.go", "/app/.ENV.local"}, hook.Deny},
		{hook.Write, []string{"/app/prod.env"}, hook.Deny},
		{hook.Write, []string{"/app/.env.example", "/app/.envrc", "/app/.env/bin/activate"}, ""},
		{hook.Read, []string{"/app/.env"}, ""},
	} {
		got, err := handle(t.Context(), hook.Event{Kind: hook.PreTool, Tool: hook.Tool{Kind: tt.kind, Paths: tt.paths}})
		if err != nil || got.Decision != tt.want {
			t.Errorf("%s %q: got %+v, %v; want %q", tt.kind, tt.paths, got, err, tt.want)
		}
	}
}
