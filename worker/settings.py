"""Settings. A command's option wins over a FUNDUS_PACS_* variable, which wins over the TOML file."""

import os
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import pydantic_settings
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    IPvAnyNetwork,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from dicom_io.identity import AE_TITLE
from dicom_io.kinds import Kind
from dicom_io.limits import Limits
from dicom_io.peers import AllowedSender, DimsePeer, Peer, Tls, WebPeer, check_ae_title
from worker.errors import SettingsError

PREFIX = "FUNDUS_PACS_"
CONFIG_VARIABLE = f"{PREFIX}CONFIG"
MAIN_DESTINATION = "pacs"

Port = Annotated[int, Field(ge=0, le=65535)]
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Sender = Annotated[AllowedSender, BeforeValidator(lambda v: AllowedSender.parse(v) if isinstance(v, str) else v)]


class Destination(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    address: str
    kinds: tuple[Kind, ...] = Field(default=tuple(Kind), min_length=1)
    shadow: bool = False
    commitment: bool = False
    timeout: PositiveFloat = 30
    tls: Tls | None = None
    username: str | None = None
    password: SecretStr | None = None
    token: SecretStr | None = None

    def peer(self, calling_ae_title: str) -> Peer:
        if "://" in self.address:
            password, token = (secret and secret.get_secret_value() for secret in (self.password, self.token))
            return WebPeer(self.address, self.username, password or None, token or None, self.tls, self.timeout)
        called = DimsePeer.parse(self.address)
        return DimsePeer(called.ae_title, called.host, called.port, calling_ae_title, self.tls, self.timeout)

    @model_validator(mode="after")
    def _suits_its_protocol(self) -> Self:
        web = isinstance(self.peer(AE_TITLE), WebPeer)
        if web and self.commitment:
            raise ValueError("Storage Commitment needs an AET@HOST:PORT address, not a URL")
        if not web and (self.username or self.password or self.token):
            raise ValueError("username, password and token need a DICOMweb URL as the address")
        return self


class WebTls(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    certificate: Path
    key: Path | None = None


class Settings(pydantic_settings.BaseSettings):
    """Each is described in docs/settings.md."""

    model_config = pydantic_settings.SettingsConfigDict(
        env_prefix=PREFIX, env_nested_delimiter="__", env_ignore_empty=True, extra="forbid", frozen=True
    )

    data: Folder = Path("fundus-pacs-data")
    database: SecretStr | None = None
    broker: SecretStr | None = None
    models: Folder | None = None
    devices: tuple[Annotated[str, Field(pattern=r"^(cpu|mps|cuda(:\d+)?)$")], ...] = ()

    ae_title: str = AE_TITLE
    host: str = "127.0.0.1"
    port: Port = 11112
    allow: tuple[Sender, ...] = ()
    tls: Tls | None = None
    limits: Limits = Limits()

    pacs: str | None = None
    destinations: dict[Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$")], Destination] = {}
    shadow: bool = False

    analysis_seconds: PositiveFloat = 300
    analysis_attempts: PositiveInt = 3
    lease_seconds: PositiveFloat = 60
    retry_seconds: PositiveFloat = 5
    delivery_refusals: PositiveInt = 80
    commitment_seconds: PositiveFloat = 3600
    keep_images_days: PositiveFloat | None = None

    web_host: str = "127.0.0.1"
    web_port: Port | None = None
    web_tls: WebTls | None = None
    web_proxies: tuple[IPvAnyNetwork, ...] = ()
    session_minutes: Annotated[float, Field(ge=2, le=720)] = 30
    review_sample: Annotated[float, Field(ge=0, le=1)] = 0.05

    log_level: Literal["debug", "info", "warning", "error"] = "info"

    def all_destinations(self) -> dict[str, Destination]:
        main = {MAIN_DESTINATION: Destination(address=self.pacs)} if self.pacs else {}
        return main | self.destinations

    def peers(self) -> dict[str, Peer]:
        return {name: destination.peer(self.ae_title) for name, destination in self.all_destinations().items()}

    @field_validator("ae_title")
    @classmethod
    def _is_an_ae_title(cls, title: str) -> str:
        check_ae_title(title)
        return title

    @field_validator("pacs")
    @classmethod
    def _is_an_address(cls, address: str | None) -> str | None:
        if address:
            Destination.model_construct(address=address).peer(AE_TITLE)
        return address

    @field_validator("database")
    @classmethod
    def _is_postgresql(cls, url: SecretStr | None) -> SecretStr | None:
        return _with_scheme(url, "postgresql://", "postgresql+psycopg://", "postgres://")

    @field_validator("broker")
    @classmethod
    def _is_redis(cls, url: SecretStr | None) -> SecretStr | None:
        return _with_scheme(url, "redis://", "rediss://", "redis+socket://")

    @model_validator(mode="after")
    def _names_each_destination_once(self) -> Self:
        if self.pacs and MAIN_DESTINATION in self.destinations:
            raise ValueError("`pacs` (or --pacs) and [destinations.pacs] are the same destination: keep one")
        return self


def load_settings(config: Path | None = None, **options: object) -> Settings:
    """Options that are None were not given."""
    path = config or os.environ.get(CONFIG_VARIABLE)
    given = {name: value for name, value in options.items() if value is not None}
    try:
        return Settings(**_merged(_from_file(Path(path)) if path else {}, _from_environment() | given))
    except ValidationError as error:
        raise SettingsError("\n".join(_explain(problem) for problem in error.errors())) from None
    except pydantic_settings.SettingsError as error:
        raise SettingsError(
            f'A {PREFIX}* variable that holds a list or table must be JSON, as in ["a"]: {error}'
        ) from None


def _from_file(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise SettingsError(f"The settings file {path} cannot be read as UTF-8 TOML: {error}") from None
    for name in values:
        _require_known(name, f"`{name}` in {path}")
    return values


def _from_environment() -> dict[str, Any]:
    for variable in os.environ:
        if variable.upper().startswith(PREFIX) and variable != CONFIG_VARIABLE:
            _require_known(variable[len(PREFIX) :].lower().partition("__")[0], f"The variable {variable}")
    return pydantic_settings.EnvSettingsSource(Settings)()


def _require_known(name: str, origin: str) -> None:
    if name not in Settings.model_fields:
        hints = [f" Did you mean `{near}`?" for near in get_close_matches(name.lower(), Settings.model_fields, n=1)]
        raise SettingsError(f"{origin} is not a setting.{''.join(hints)}")


def _merged(below: dict[str, Any], above: dict[str, Any]) -> dict[str, Any]:
    tables = (name for name in above if isinstance(above[name], dict) and isinstance(below.get(name), dict))
    return below | above | {name: _merged(below[name], above[name]) for name in tables}


def _with_scheme(url: SecretStr | None, *schemes: str) -> SecretStr | None:
    if url is None:
        return None
    if not url.get_secret_value().startswith(schemes):
        raise ValueError(f"must be a URL that starts with {schemes[0]}")
    try:
        _ = urlsplit(url.get_secret_value()).port
    except ValueError:
        raise ValueError("its port is not a number. In a password, write / as %2F, # as %23 and ? as %3F.") from None
    return url


def _explain(problem: ErrorDetails) -> str:
    """Name the setting but not its value, which may be a password."""
    name = ".".join(map(str, problem["loc"]))
    if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"`{name}` is not a setting. In a TOML file, top-level settings go above the first [table]."
    message = problem["msg"].removeprefix("Value error, ")
    return f"The setting `{name}` is wrong: {message}" if name else message
