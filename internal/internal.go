// Package internal embeds the source of the packages below it, whose hash is
// part of the key of every stored result that depends on them.
package internal

import (
	"embed"

	"github.com/termhood/termhood/internal/codehash"
)

//go:embed */*.go
var source embed.FS

func init() { codehash.Own.Add("internal", source) }
