"""The table's own certificate. A browser gives its camera only to a page that comes over HTTPS."""

import ssl
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509

from coinbowl.storage.folder import replace_file

LIFE = timedelta(days=800)  # Apple's systems refuse one of over 825
MARGIN = timedelta(days=30)  # for which a table may run without a restart


def ensure_certificate(path: Path, names: Iterable[str], now: datetime | None = None) -> None:
    """Make one unless a sound one is there, so that a phone which has accepted it is not asked again."""
    now = now or datetime.now(UTC)
    if not _is_sound(path, now):
        import trustme  # large, and seldom wanted

        start = now - timedelta(days=1)
        issued = trustme.CA(organization_name="coinbowl").issue_cert(
            *names, common_name="coinbowl", not_before=start, not_after=start + LIFE
        )
        replace_file(path, issued.private_key_and_cert_chain_pem.bytes())


def _is_sound(path: Path, now: datetime) -> bool:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
    except OSError:
        return False
    certificate = x509.load_pem_x509_certificate(path.read_bytes())
    return certificate.not_valid_before_utc <= now <= certificate.not_valid_after_utc - MARGIN
