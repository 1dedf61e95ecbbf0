// Package text keeps text from outside harmless on its way to a terminal, a
// JSON document or a shell, and finds the name that a user meant.
package text

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns s as one line that a terminal shows and does not obey. Control
// characters become Go escapes. Invalid bytes become U+FFFD, as they do in a
// snapshot file, so that a replay prints what the live run printed.
func Line(s string) string {
	var b strings.Builder
	for _, r := range s {
		if steers(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Quote returns s in double quotes. Every escape that Go writes means the same
// in YAML, except \xNN for an invalid byte, so those bytes are replaced first.
func Quote(s string) string {
	return strconv.Quote(string([]rune(s)))
}

// WriteJSON writes v as indented JSON. It also escapes the control characters
// that JSON allows in a string and terminals obey.
func WriteJSON[T any](w io.Writer, v T) error {
	var encoded, out bytes.Buffer
	enc := json.NewEncoder(&encoded)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(v); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if r != '\n' && steers(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	_, err := out.WriteTo(w)
	return err
}

// steers reports whether r can move the cursor, start an escape sequence, break
// a line or reorder the text around it.
func steers(r rune) bool {
	return unicode.IsControl(r) || r >= '\u2028' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// Clip returns at most limit bytes of s, without splitting a character.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for end := limit; end > max(limit-utf8.UTFMax, 0); end-- {
		if utf8.RuneStart(s[end]) {
			return s[:end]
		}
	}
	return s[:limit]
}
