"""The settings file: every key optional, and a wrong key or value names itself."""

import difflib
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails

from kiosk.errors import Refused
from kiosk.handwritten import read_toml, tidy_keys

APP_NAME = "kiosk"
SYSTEM_FILE = Path("/etc/kiosk/settings.toml")
LARGEST_FILE_BYTES = 64 * 1024


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _device(value: object) -> object:
    """Keywords lose their letter case; paths keep theirs. A camera's number needs no quotes."""
    if _word(value) in ("auto", "none", "ribbon"):
        return _word(value)
    return str(value) if type(value) is int else value


def _number(value: object) -> object:
    """Read "90" as 90, but never true as 1."""
    if isinstance(value, bool):
        raise ValueError("input should be a number")
    return int(value) if isinstance(value, str) and value.strip().isdecimal() else value


def _width_by_height(value: object) -> object:
    if not isinstance(value, str):
        return value
    if match := re.fullmatch(r"\s*(\d+)\s*[xX×]\s*(\d+)\s*", value):
        return match.groups()
    raise ValueError('input should be a width and a height, such as "1280x720"')


def _folder(value: object) -> object:
    if not isinstance(value, str | Path) or not str(value).strip() or "\0" in str(value):
        raise ValueError("input should be a folder's path")
    try:
        return Path(str(value).strip()).expanduser()
    except RuntimeError:
        raise ValueError("there is no such home folder") from None


Whole = Annotated[int, BeforeValidator(_number)]
Name = Annotated[str, Field(min_length=1, max_length=1024, pattern=r"^[^\x00-\x1f]*$")]
Device = Annotated[Name, BeforeValidator(_device)]
Pixels = Annotated[Whole, Field(ge=120, le=4096)]
Pin = Annotated[Whole, Field(ge=2, le=27)]  # GPIO 0 and 1 belong to add-on boards.


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            raise ValueError("this should be a [section] with keys under it")
        return tidy_keys(written)


class ScreenSettings(_Section):
    rotation: Annotated[Literal[0, 90, 180, 270], BeforeValidator(_number)] = 0
    """Degrees clockwise."""
    dim_minutes: Annotated[float, Field(ge=0, le=24 * 60), BeforeValidator(_number)] = 10
    """0 never dims."""
    sound: bool = True


class CameraSettings(_Section):
    source: Device = "auto"
    size: Annotated[tuple[Pixels, Pixels], BeforeValidator(_width_by_height)] = (1280, 720)
    lock: bool = False


class ShufflerSettings(_Section):
    port: Device = "none"
    protocol: Annotated[Literal["listen", "deal"], BeforeValidator(_word)] = "listen"
    baud: Annotated[Whole, Field(ge=300, le=2_000_000)] = 9600


class ButtonSettings(_Section):
    """GPIO (BCM) numbers. No pin is driven unless the file names it."""

    enabled: bool = True
    next: Pin = 5
    undo: Pin = 6
    fix: Pin = 16
    roll: Pin = 26
    ready_lamp: Pin | None = None
    moving_lamp: Pin | None = None
    read_lamp: Pin | None = None
    clear_lamp: Pin | None = None
    tray_light: Pin | None = None

    @model_validator(mode="after")
    def _one_job_a_pin(self) -> Self:
        jobs: dict[int, str] = {}
        for job, pin in self.model_dump(exclude={"enabled"}, exclude_none=True).items():
            if jobs.setdefault(pin, job) != job:
                raise ValueError(f"{jobs[pin]} and {job} are both on GPIO {pin}")
        return self


class PhoneSettings(_Section):
    enabled: bool = True
    host: Annotated[Name, BeforeValidator(_word)] = "0.0.0.0"
    port: Annotated[Whole, Field(ge=0, le=65535)] = 8080
    """0 takes any free port."""


class Settings(_Section):
    data_dir: Annotated[Path, BeforeValidator(_folder)] = Field(
        default_factory=lambda: platformdirs.user_data_path(APP_NAME)
    )
    screen: ScreenSettings = ScreenSettings()
    camera: CameraSettings = CameraSettings()
    shuffler: ShufflerSettings = ShufflerSettings()
    buttons: ButtonSettings = ButtonSettings()
    phones: PhoneSettings = PhoneSettings()

    def overridden(
        self, data_dir: Path | None = None, camera: str | None = None, shuffler: str | None = None
    ) -> "Settings":
        """Return these settings with the command line's options laid over them."""
        merged = self.model_dump()
        merged["data_dir"] = data_dir or self.data_dir
        merged["camera"]["source"] = camera or self.camera.source
        merged["shuffler"]["port"] = shuffler or self.shuffler.port
        return _validate(merged, "The command line")


def default_file() -> Path | None:
    """Return the user's own settings file, or else the installed kiosk's, or None if neither exists."""
    own = platformdirs.user_config_path(APP_NAME) / "settings.toml"
    return next((path for path in (own, SYSTEM_FILE) if path.exists()), None)


def load_settings(path: Path | None = None) -> Settings:
    """Read the given file or the default one. Raises Refused, naming the file and what is wrong in it."""
    path = path or default_file()
    if path is None:
        return Settings()
    return _validate(read_toml(path, "settings file", LARGEST_FILE_BYTES), str(path))


def _validate(written: dict[str, Any], origin: str) -> Settings:
    try:
        return Settings.model_validate(written)
    except ValidationError as error:
        raise Refused("\n".join(f"{origin}: {_explain(each)}" for each in error.errors()[:10])) from None


def _explain(error: ErrorDetails) -> str:
    key = ".".join(part for part in error["loc"] if isinstance(part, str))[:80]
    if error["type"] == "extra_forbidden":
        return f"{key} is not a setting.{_suggestion(key)}"
    reason = error["msg"].removeprefix("Value error, ").replace("Input", "input")
    if not isinstance(error["input"], dict):
        with suppress(ValueError):  # Python won't print a number of thousands of digits.
            key += f" = {error['input']!r:.80}"
    return f"{key}: {reason}." if key else f"{reason}."


def _suggestion(key: str) -> str:
    known: list[str] = []
    for name, value in Settings():
        known += [name, *(f"{name}.{inner}" for inner, _ in value)] if isinstance(value, _Section) else [name]
    misplaced = [name for name in known if name.split(".")[-1] == key.split(".")[-1]]
    close = misplaced or difflib.get_close_matches(key, known, n=1)
    return f" Did you mean {' or '.join(close)}?" if close else ""
