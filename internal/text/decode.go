package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// TrimMark returns a saved document without its byte-order mark.
func TrimMark(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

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
