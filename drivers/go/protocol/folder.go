package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// scratch is the runner's folder for tensor files. It is empty if the driver cannot see it, as on
// another machine.
var scratch = visibleFolder(os.Getenv("TFLITE_CONFORMANCE_SCRATCH"))

func visibleFolder(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return path
	}
	return ""
}

// folder has the models that the runner sends to a driver on another machine. Elsewhere it is "".
type folder string

// newFolder does not make it yet. By the name, the runner has the folder of a driver that crashed
// removed by the next one.
func newFolder(name string) folder {
	if scratch != "" {
		return ""
	}
	return folder(filepath.Join(os.TempDir(), cmp.Or(name, fmt.Sprint("tflite-conformance-", rand.Uint64()))))
}

// join leaves ".." in place, since what it means depends on links.
func (f folder) join(path string) string {
	if f == "" {
		return path
	}
	return string(f) + string(filepath.Separator) + filepath.FromSlash(path)
}

// modelPath is what the binding is given for an open request.
func (f folder) modelPath(r *Request) string {
	path := f.join(r.Model)
	if !r.Relative {
		return path
	}
	working := must(filepath.EvalSymlinks(must(os.Getwd())))
	relative, err := filepath.Rel(working, path)
	if err != nil {
		panic(Unsupported("%v", err))
	}
	return relative
}

func (f folder) remove() error {
	return os.RemoveAll(string(f))
}

func (f folder) change(r *Request) error {
	if f == "" {
		return Unsupported("the runner can reach the driver's files itself")
	}
	path := f.join(r.Path)
	parent, _ := filepath.Split(path)
	err := os.MkdirAll(parent, 0o700)
	if err != nil {
		return Refused("%v", err)
	}
	switch r.Do {
	case "write":
		err = writeAt(path, r.Data, r.Offset)
	case "truncate":
		err = os.Truncate(path, 0)
	case "remove":
		if err = os.Remove(path); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	case "folder":
		err = os.Mkdir(path, 0o700)
	case "link":
		err = os.Symlink(filepath.FromSlash(r.To), path)
	case "hard-link":
		err = os.Link(parent+filepath.FromSlash(r.To), path)
	case "readonly":
		err = os.Chmod(path, 0o400)
	default:
		return Unsupported("cannot %s a file", r.Do)
	}
	if err != nil {
		return Refused("%v", err)
	}
	return nil
}

func writeAt(path string, data []byte, offset int64) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(data, offset)
	return errors.Join(err, file.Close())
}
