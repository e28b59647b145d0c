"""How large a ticket may be."""

from ....state import BadInput

MAX_CHARACTERS = 500_000
MAX_CHANGES = 200


def check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise BadInput(
            f"The ticket is longer than the limit of {MAX_CHARACTERS:,} characters; "
            "take out logs and pasted files."
        )
