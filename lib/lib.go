// Package lib has no API: the science is in the packages below it, and
// [github.com/termhood/termhood/lib/pipeline] is the one to call first.
// It embeds their source, whose hash is part of every stored result's key.
package lib

import (
	"embed"

	"github.com/termhood/termhood/internal/codehash"
)

//go:embed *
var source embed.FS

func init() { codehash.Own.Add("lib", source) }
