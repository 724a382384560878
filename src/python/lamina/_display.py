"""Results that show themselves at a prompt or in a notebook."""

import html
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path


class Text(str):
    """A string that a prompt shows as it would be printed."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True)
class Report:
    """The page that ``lamina report`` writes."""

    html: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page to a file."""
        Path(path).write_bytes(self.html.encode())

    def _repr_html_(self) -> str:
        # Without a base of its own, a link within the page would load the notebook into the frame.
        page = self.html.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            f'<iframe sandbox="" title="lamina report" srcdoc="{html.escape(page)}"'
            ' style="width: 100%; height: 48rem; border: 0"></iframe>'
        )
