package plugin

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/runctx/runctx/internal/text"
)

// receiptName marks a folder as runctx's own.
const receiptName = ".runctx-package.json"

// receipt lists the files that were written. Any other in the folder is the user's.
type receipt struct {
	Files []string `json:"files"`
}

// write fills a folder that is new, empty or was written before. It replaces and
// removes only its own files.
func (f folder) write(dir string) (err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()

	old, err := readReceipt(root)
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(f))
	for _, name := range names {
		if _, err := root.Lstat(name); err == nil && !slices.Contains(old.Files, name) {
			return fmt.Errorf("%s in %s was not written by runctx; move it away first", name, dir)
		}
	}
	// The receipt goes first, so that a run that is cut short can be repeated.
	if err := root.WriteFile(receiptName, jsonFile(receipt{slices.Concat(old.Files, names)}).content, 0o644); err != nil {
		return err
	}
	for _, name := range old.Files {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range names {
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, f[name].content, f[name].mode)); err != nil {
			return err
		}
	}
	return root.WriteFile(receiptName, jsonFile(receipt{names}).content, 0o644)
}

func readReceipt(root *os.Root) (receipt, error) {
	var r receipt
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil || len(entries) == 0 {
		return r, err
	}
	data, err := root.ReadFile(receiptName)
	if errors.Is(err, fs.ErrNotExist) {
		return r, fmt.Errorf("%s is not empty, and was not written by runctx; choose another --out", root.Name())
	}
	if err == nil {
		err = text.JSONError(json.Unmarshal(text.TrimMark(data), &r))
	}
	if err != nil {
		return r, fmt.Errorf("%s in %s: %w", receiptName, root.Name(), err)
	}
	return r, nil
}
