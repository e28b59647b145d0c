"""Tickets from files, text, Jira and GitHub, and what is written back to them."""

from .jira import check_jira, search_jira
from .prose import changes_in
from .sources import read_ticket
from .write_back import ask_on_ticket, link_ticket

__all__ = [
    "ask_on_ticket",
    "changes_in",
    "check_jira",
    "link_ticket",
    "read_ticket",
    "search_jira",
]
