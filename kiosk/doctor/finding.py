"""What one check found."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "absent", "warning", "failed"]
    """"absent" is an optional device that nobody asked for, which is no fault."""
    detail: str
    remedy: str = ""
