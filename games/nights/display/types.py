"""The shapes of what a night's pages are sent."""

from typing import Any

Json = dict[str, Any]
