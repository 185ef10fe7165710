"""What a response says about itself, outside its markup."""

import re

from scrapy.http import HtmlResponse

_SNIFFED = 1024  # characters, about what browsers look at
# The MIME Sniffing standard's "binary data bytes", and the formats that can begin with none of them.
_BINARY = re.compile(r"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_DOCUMENT_SIGNATURES = ("%PDF-", "%!PS", "{\\rtf")
_OPENS_WITH_A_TAG = re.compile(r"[\s\x00\ufeff]*<[!?a-zA-Z]")


def is_html(response: HtmlResponse) -> bool:
    """Servers send pictures and PDF files as text/html too, so the body has the last word."""
    opening = response.text[:_SNIFFED]
    if _OPENS_WITH_A_TAG.match(opening):
        return True
    return not (opening.lstrip().startswith(_DOCUMENT_SIGNATURES) or _BINARY.search(opening))
