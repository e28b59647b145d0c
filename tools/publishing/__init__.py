"""From a finished tree to a branch and a pull request, and keeping those up to date."""
