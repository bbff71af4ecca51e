//go:build !termhood_kernel

package office

import (
	"context"

	"github.com/termhood/termhood/internal/fault"
)

// do does a job in this process. A library's panic on a damaged file becomes an error.
func do(ctx context.Context, j job) (r result, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fault.Inputf("the file is damaged: %v", p)
		}
	}()
	switch {
	case j.PDF != nil:
		r.Pages, err = readPDF(ctx, j.PDF)
	case j.Workbook != nil:
		r.Sheet, err = readSheet(ctx, j.Workbook, j.Sheet)
	default:
		r.Workbook, err = writeSheet(j.Write)
	}
	return r, err
}
