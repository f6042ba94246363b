"""Settings, read from TALLYMARK_* environment variables; and what the service takes from its own dbt project."""

from decimal import Decimal
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs
from pydantic import AliasChoices, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from tallymark.errors import InvalidError

_PACKAGE = Path(__file__).parent
# A wheel carries the project inside the package; a checkout has it at its root.
BUNDLED = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]
BUNDLED_VARS = msgspec.yaml.decode((BUNDLED / "dbt_project.yml").read_bytes())["vars"]

Price = Annotated[Decimal, Field(ge=0, le=10**9)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TALLYMARK_", env_ignore_empty=True, populate_by_name=True)

    database_url: SecretStr | None = None
    read_database_url: SecretStr | None = None
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("tallymark"))
    postgres_bin: Path | None = None
    project_dir: Path | None = None
    admin_token: SecretStr | None = None
    model_prices: dict[str, tuple[Price, Price]] = Field(
        default_factory=dict, validation_alias=AliasChoices("TALLYMARK_MODEL_PRICES", "SOPOPS_MODEL_PRICES")
    )
    model_roles: dict[str, str] = Field(default_factory=dict)
    span_attributes: list[str] = Field(default_factory=list)
    statement_timeout_seconds: float = Field(default=120, gt=0)
    refresh_seconds: float = Field(default=5, ge=0)
    alert_seconds: float = Field(default=10, ge=0)
    public_url: HttpUrl | None = None
    pool_size: int = Field(default=8, ge=1)


def load_settings() -> Settings:
    try:
        return Settings()
    except SettingsError as error:
        name = str(error).split('"')[1]
        raise InvalidError(f"{_variable(name)} is not valid JSON: {error.__cause__}") from None
    except ValidationError as error:
        first = error.errors()[0]
        name, *within = map(str, first["loc"])
        raise InvalidError(": ".join([_variable(name), *within[:1], first["msg"]])) from None


def _variable(name: str) -> str:
    if name == "model_prices":
        return "TALLYMARK_MODEL_PRICES (or SOPOPS_MODEL_PRICES)"
    return name if name.isupper() else f"TALLYMARK_{name.upper()}"
