package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a saved document as UTF-8 without its byte-order mark. Windows
// PowerShell writes redirected output as UTF-16.
func Decode(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

// JSONError words an error from decoding a JSON object for the person who
// supplied the document, without Go's type names.
func JSONError(err error) error {
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.Is(err, io.EOF):
		return errors.New("empty: want a JSON object")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("cut short: the JSON ends unexpectedly")
	case errors.As(err, &syntax):
		return fmt.Errorf("not valid JSON at byte %d: %w", syntax.Offset, err)
	case errors.As(err, &mistyped) && mistyped.Field == "":
		return fmt.Errorf("want a JSON object, not a JSON %s", mistyped.Value)
	case errors.As(err, &mistyped):
		return fmt.Errorf("%q cannot hold a JSON %s", mistyped.Field, mistyped.Value)
	}
	return err
}
