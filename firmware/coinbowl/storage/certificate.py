"""The table's own certificate. A browser gives its camera only to a page that comes over HTTPS."""

import ssl
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from coinbowl.storage.folder import replace_file

LIFE = timedelta(days=800)  # Apple's systems refuse one of over 825


def ensure_certificate(path: Path, names: Iterable[str]) -> None:
    """Make one unless a sound one is there, so that a phone which has accepted it is not asked again."""
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
    except OSError:
        import trustme  # large, and wanted once

        start = datetime.now(UTC) - timedelta(days=1)
        issued = trustme.CA(organization_name="coinbowl").issue_cert(
            *names, common_name="coinbowl", not_before=start, not_after=start + LIFE
        )
        replace_file(path, issued.private_key_and_cert_chain_pem.bytes())
