"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one line a result.")]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="The settings file.")]
DataDir = Annotated[Path | None, typer.Option(metavar="DIR", help="Where campaigns and lessons are kept.")]
