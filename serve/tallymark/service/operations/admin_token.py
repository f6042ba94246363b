"""The token that opens everything."""

import os
import secrets
import tempfile
from contextlib import suppress

from tallymark.settings import Settings

FILE_NAME = "admin-token"


def admin_token(settings: Settings) -> str:
    """TALLYMARK_ADMIN_TOKEN, or else one made at the first start and kept in the data folder."""
    if settings.admin_token:
        return settings.admin_token.get_secret_value()
    path = settings.data_dir / FILE_NAME
    if not path.exists():
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Linked into place whole, so that two first starts agree on one token. Only its owner can read it.
        with tempfile.NamedTemporaryFile("w", dir=settings.data_dir) as draft, suppress(FileExistsError):
            print(f"tm_admin_{secrets.token_hex(32)}", file=draft, flush=True)
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
