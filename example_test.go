package runctx_test

import (
	"fmt"

	"github.com/runctx/runctx"
)

func ExampleDetect() {
	f := runctx.Detect(runctx.Snapshot{
		OS:        "linux",
		Env:       map[string]string{"SUDO_USER": "dev"},
		Ancestors: []runctx.Ancestor{{Name: "sudo"}, {Name: "bash"}, {Name: "sshd"}},
	})
	fmt.Println(f.Context, f.Login)
	fmt.Println(f.CanBrowser, "because", f.Why("can.browser"))
	// Output:
	// remote ssh
	// false because over ssh with no forwarded display
}

func ExampleFacts_BrowserArgs() {
	f := runctx.Detect(runctx.Snapshot{OS: "darwin"})
	fmt.Println(f.BrowserArgs("https://example.com/login?a=1&b=2"))
	// Output: [open https://example.com/login?a=1&b=2] <nil>
}
