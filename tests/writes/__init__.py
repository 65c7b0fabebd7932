"""One real use of every route that writes. Each `*_cases.py` covers the views of its `PACKAGES`."""

from dataclasses import dataclass, field


@dataclass
class Write:
    """A request that goes through. Whatever its generator did before yielding it is undone after.

    `route` is as in `who_may.txt`, with its method. `says` is a part of what the log must then say,
    with the name or amount. It is None for a write that is not staff's at a venue.
    """

    route: str
    says: str | None
    body: dict = field(default_factory=dict)
    ids: dict = field(default_factory=dict)  # For the path, in place of the scene's.
    person: object = None  # The owner, unless another is given.
    is_multipart: bool = False  # For an API route that takes a file.
    # Why the same form, sent again long after, rightly adds rows again. Almost none does.
    adds_again: str = ""
