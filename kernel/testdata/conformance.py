"""jupyter_kernel_test, with every sample filled in."""

import jupyter_kernel_test

from harness import PATIENCE


class Conformance(jupyter_kernel_test.KernelTests):
    kernel_name = "termhood"
    language_name = "go"
    file_extension = ".go"
    code_hello_world = 'fmt.Println("hello, world")'
    code_stderr = 'fmt.Fprintln(os.Stderr, "oops")'
    completion_samples = [
        {"text": "strings.HasP", "matches": ["HasPrefix"]},
        {"text": 'π := "𝛼"; strings.CutS', "matches": ["CutSuffix"]},
    ]
    complete_code_samples = ["1", "x := 1", "func f() {}", "%who", "strings.Cut?"]
    incomplete_code_samples = ["func f() {", "x := []int{1,", "s := `a", "1 +"]
    invalid_code_samples = ["x := )", "1 2"]
    code_page_something = "strings.Cut?"
    code_generate_error = 'panic("oops")'
    code_execute_result = [
        {"code": "6 * 7", "result": "42"},
        {"code": '[]string{"a b"}', "result": '["a b"]'},
        {"code": 'display.HTML("<b>x</b>")', "mime": "text/html", "result": "<b>x</b>"},
    ]
    code_display_data = [
        {"code": 'display.Show(display.Markdown("*x*"))', "mime": "text/markdown"},
        {"code": 'display.Show(display.LaTeX("x^2"))', "mime": "text/latex"},
        {"code": "display.Show(image.NewGray(image.Rect(0, 0, 2, 2)))", "mime": "image/png"},
    ]
    code_history_pattern = "6 ? 7*"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "strings.Cut"
    code_clear_output = "display.Clear()"

    def execute_helper(self, code, timeout=None, **options):
        return super().execute_helper(code, timeout=PATIENCE, **options)


class Welcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "termhood"
    support_iopub_welcome = True
