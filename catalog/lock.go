package catalog

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// lock takes the lock of a catalog, and returns its path without symbolic
// links. The lock is on a file beside it, because a retry replaces the catalog
// itself. The system lifts the lock when a run dies.
func lock(path string) (resolved string, unlock func() error, err error) {
	if resolved, err = filepath.EvalSymlinks(path); err != nil {
		return "", nil, err
	}
	for {
		guard := flock.New(resolved+".nofil-lock", flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
		locked, err := guard.TryLock()
		if err != nil {
			return "", nil, err
		}
		if !locked {
			return "", nil, fmt.Errorf("another run is writing %s", path)
		}
		// The run before may have removed the file between our opening and locking it.
		held, heldErr := guard.Stat()
		if named, err := os.Stat(guard.Path()); heldErr == nil && err == nil && os.SameFile(held, named) {
			return resolved, func() error { return release(guard) }, nil
		}
		if err := errors.Join(heldErr, guard.Unlock()); err != nil {
			return "", nil, err
		}
	}
}

func release(guard *flock.Flock) error {
	// Windows removes no open file, which makes it safe to unlock first there.
	if runtime.GOOS == "windows" {
		defer os.Remove(guard.Path())
		return guard.Unlock()
	}
	return errors.Join(os.Remove(guard.Path()), guard.Unlock())
}
