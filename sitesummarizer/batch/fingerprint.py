"""What a site's summary depends on, as one hash. A result is reused only while that stays the same."""

import json
from hashlib import sha256
from pathlib import Path

from sitesummarizer.batch.work import Job
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import Options

# Settings that start so change how fast a site is read, or what is logged. Any other may change a summary.
_HARMLESS = (
    "AUTOTHROTTLE_",
    "CLOSESPIDER_TIMEOUT",
    "CONCURRENT_",
    "DOWNLOAD_DELAY",
    "LOG_",
    "RANDOMIZE_DOWNLOAD_DELAY",
    "STATS_",
    "SUMMARY_DIGEST",
)


def fingerprint(job: Job) -> str:
    """Raises InputError for a bad option, or a file that cannot be read."""
    options = Options.parse({"url": "example.org", **job.options})
    settings = {name: value for name, value in job.settings.items() if not name.startswith(_HARMLESS)}
    models = [
        value for name, value in sorted(settings.items()) if name.startswith("SUMMARY_") and name.endswith("_MODEL")
    ]
    files = [_hash_of_file(path) for path in (options.labels, *models) if path]
    return sha256(json.dumps([options.public(), settings, files], sort_keys=True).encode()).hexdigest()


def _hash_of_file(path: str) -> str:
    try:
        return sha256(Path(path).read_bytes()).hexdigest()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
