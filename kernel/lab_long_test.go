//go:build long

package kernel_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// TestLongLessonsInLab runs every lesson in JupyterLab. With TERMHOOD_SCREENSHOTS
// set it saves each a screenful at a time, for a person to look through.
func TestLongLessonsInLab(t *testing.T) {
	install(t)
	for _, path := range lessons(t, "*") {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			l := startLab(t, filepath.Dir(path))
			l.runLesson(name)
			l.Do(chromedp.EmulateViewport(1100, 1900))
			if broken := l.Eval(`all(".jupyter-widgets-error-widget, mjx-merror").map(e => e.textContent)`); broken != "" {
				t.Errorf("a widget or a formula is broken: %s", broken)
			}
			l.Eval("notebook.outerNode.scrollTop = 0")
			for page := 1; ; page++ {
				l.Screenshot(fmt.Sprintf("%s-%02d", strings.TrimSuffix(name, ".ipynb"), page))
				if l.Eval("(n => n.scrollHeight - (n.scrollTop += n.clientHeight - 40) < n.clientHeight)(notebook.outerNode)") == "true" {
					break
				}
			}
		})
	}
}
