"""Where the templates, stylesheets and scripts are. The HTML report needs them without Django."""

from importlib.util import find_spec
from pathlib import Path

# A wheel carries templates/ and static/ inside this package; a clone has them beside it.
_HERE = Path(__file__).resolve().parent
ASSETS_DIR = _HERE if (_HERE / "templates").is_dir() else _HERE.parent

_PLOTLY = find_spec("plotly")
assert _PLOTLY and _PLOTLY.origin
PLOTLY_DIR = Path(_PLOTLY.origin).parent / "package_data"
