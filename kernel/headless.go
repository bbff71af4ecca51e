package kernel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"time"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/textfile"
	"github.com/termhood/termhood/kernel/internal/engine"
	"github.com/termhood/termhood/kernel/internal/ipynb"
)

// RunOptions adjust a headless run.
type RunOptions struct {
	// Parameters give new values to variables of the cell tagged "parameters".
	// Each is NAME=VALUE, and VALUE is read as the variable's type.
	Parameters []string
	// CellTimeout is how long one cell may take to compile and run. Zero means no limit.
	CellTimeout time.Duration
}

// maxNotebook is the size of the largest notebook that is read, in bytes.
const maxNotebook = 512 << 20

// RunNotebook runs the notebook at path, in its folder and with no Jupyter,
// and returns it with its outputs in nbformat 4.5. If a cell fails, it returns
// both the error and the notebook as far as it ran.
func RunNotebook(ctx context.Context, config Config, path string, options RunOptions) ([]byte, error) {
	n, err := readNotebook(ctx, path)
	if err != nil {
		return nil, err
	}
	if err := n.SetParameters(options.Parameters); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	if err = runIn(ctx, config, n, dir, options.CellTimeout); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return n.Bytes(), err
}

func runIn(ctx context.Context, config Config, n *ipynb.Notebook, dir string, limit time.Duration) error {
	session := engine.Start(config.engine(dir))
	err := n.Run(ctx, session, limit)
	return errors.Join(err, session.Close())
}

func readNotebook(ctx context.Context, path string) (*ipynb.Notebook, error) {
	text, err := textfile.OpenOne(ctx, path, textfile.Options{})
	if err != nil {
		return nil, err
	}
	defer func() { _ = text.Close() }()
	content, err := io.ReadAll(io.LimitReader(text, maxNotebook+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxNotebook {
		return nil, fault.Inputf("%s: a notebook may hold at most %d MiB", path, maxNotebook>>20)
	}
	return ipynb.Parse(path, content)
}
