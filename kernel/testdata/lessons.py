"""Runs a notebook under nbclient, and validates it with nbformat before and after."""

import pathlib
import sys
import warnings

import nbclient
import nbformat

warnings.filterwarnings("error", module="nbformat")
warnings.filterwarnings("error", category=nbformat.warnings.MissingIDFieldWarning)

path = pathlib.Path(sys.argv[1])
notebook = nbformat.reads(path.read_text(), as_version=nbformat.NO_CONVERT, capture_validation_error=(invalid := {}))
assert not invalid, invalid
assert (notebook.nbformat, notebook.nbformat_minor) == (4, 5)
nbclient.execute(notebook, cwd=str(path.parent), timeout=900)
nbformat.validate(notebook)
assert any(cell.get("outputs") for cell in notebook.cells)
