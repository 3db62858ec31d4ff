"""Where a link in a record leads: to the web, to another record in the page, or nowhere."""

import os
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote

from ruledout.records.record import RECORD_ENDINGS, Record
from ruledout.repo.root import Repo


def is_web_address(text: str) -> bool:
    return re.fullmatch(r"https?://\S+", text, re.IGNORECASE) is not None


def names_a_record(address: str) -> bool:
    """Tell whether an address is the path of a file that could be a record."""
    return ":" not in address and address.partition("#")[0].lower().endswith(RECORD_ENDINGS)


def anchor(address_in_page: str) -> str:
    return "#" + quote(address_in_page, safe="")


@dataclass(frozen=True)
class Links:
    repo: Repo
    address_by_file: Mapping[str, str]
    """Of the records in the page."""

    def target(self, address: str, record: Record) -> str | None:
        """Return what the page links to in place of an address, if anything."""
        if is_web_address(address):
            return address
        address_in_page = self.address_by_file.get(_file_meant(address, record))
        return address_in_page and anchor(address_in_page)

    def is_to_a_missing_record(self, address: str, record: Record) -> bool:
        file = _file_meant(address, record)
        if not names_a_record(address) or file in self.address_by_file or record.kept_in != "repository":
            return False
        return self.repo.is_inside(file) and not os.path.lexists(self.repo.path(file))


def _file_meant(address: str, record: Record) -> str:
    path = posixpath.normpath(
        posixpath.join(posixpath.dirname(record.file), unquote(address.partition("#")[0]))
    )
    return path.lstrip("/") if address.startswith("/") else path
