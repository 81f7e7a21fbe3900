"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one line a result.")]
# readable=False leaves an unreadable file to be refused like a missing one, and not as a wrong call.
Config = Annotated[Path | None, typer.Option(metavar="FILE", readable=False, help="The settings file.")]
DataDir = Annotated[Path | None, typer.Option(metavar="DIR", help="Where campaigns and lessons are kept.")]
