// Xdg-open stands in for a browser whose user logs in at once: it calls the
// page's redirect_uri with the page's state and a code.
package main

import (
	"log"
	"net/http"
	"net/url"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatalf("want one URL, got %q", os.Args[1:])
	}
	page, err := url.Parse(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	answer := url.Values{"state": {page.Query().Get("state")}, "code": {"from-the-browser"}}
	response, err := http.Get(page.Query().Get("redirect_uri") + "?" + answer.Encode())
	if err != nil {
		log.Fatal(err)
	}
	if err := response.Body.Close(); err != nil {
		log.Fatal(err)
	}
}
