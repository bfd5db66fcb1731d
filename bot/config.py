"""Settings, from the environment or a .env file in the working directory."""

from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    beankeeper_state_dir: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("beankeeper", appauthor=False)
    )
    beankeeper_backup_days: int = Field(default=7, ge=0, le=3650)

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()

    @property
    def state_dir(self) -> Path:
        return self.beankeeper_state_dir.expanduser()
