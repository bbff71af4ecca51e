package pipeline

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"os"

	"github.com/termhood/termhood/internal/fault"
	"github.com/termhood/termhood/internal/store"
)

// A jsonFormat heads a model that is saved as JSON.
type jsonFormat struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type jsonModel[Model any] struct {
	jsonFormat
	Model Model `json:"model"`
}

// maxJSONModel is the size of the largest file that is read as a model.
const maxJSONModel = 1 << 30

func writeJSONModel[Model any](w io.Writer, format jsonFormat, model Model) error {
	return json.NewEncoder(w).Encode(jsonModel[Model]{format, model})
}

// readJSONModel returns a checked model, and the digest of its file.
func readJSONModel[Model any, Checked interface {
	*Model
	Check() error
}](ctx context.Context, path string, want jsonFormat) (*Model, store.Recipe, error) {
	var digest store.Recipe
	file, err := os.Open(path)
	if err != nil {
		return nil, digest, fault.Inputf("%w", err)
	}
	defer func() { _ = file.Close() }()
	var saved jsonModel[json.RawMessage]
	err = json.NewDecoder(io.LimitReader(file, maxJSONModel)).Decode(&saved)
	switch {
	case err != nil:
		return nil, digest, fault.Inputf("%s is not a complete %s of at most 1 GiB: %w", path, want.Format, err)
	case saved.Format != want.Format:
		return nil, digest, fault.Inputf("%s is not a %s", path, want.Format)
	case saved.Version > want.Version:
		return nil, digest, fault.Inputf("%s is a %s of version %d, which a newer termhood wrote; this one reads version %d", path, want.Format, saved.Version, want.Version)
	}
	model := new(Model)
	if err = json.Unmarshal(saved.Model, model); err == nil {
		err = Checked(model).Check()
	}
	if err != nil {
		return nil, digest, fault.Inputf("%s: %w", path, err)
	}
	sum := sha256.Sum256(saved.Model)
	return model, digestID(hex.EncodeToString(sum[:])), ctx.Err()
}
