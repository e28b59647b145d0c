"""Copying a neighbour's unit where the sibling's own will not do."""

from difflib import SequenceMatcher
from itertools import takewhile

from .. import names
from ..finding.plumbing import Plumbing
from ..finding.search import Search, search_for
from ..finding.shapes import shape_of
from ..finding.traits import Traits
from ..reading.units import Unit
from ..writing.copying import Copier, Copy
from ..writing.types import agree

_TRIED = 12


def copy_from_neighbour(copier: Copier, unit: Unit) -> Copy | None:
    """For a unit that ends a chain or suits another type: the likest one of the right type."""
    shape, search = shape_of(unit), copier.search
    ends_chain = unit.text.startswith("return")

    def likeness(peer: Unit) -> float:
        return SequenceMatcher(None, shape, shape_of(peer)).ratio()

    peers = [peer for peer in unit.peers if peer.is_guard == (unit.is_guard or ends_chain)]
    models = [(peer, name) for peer in peers if (name := _only_fellow(peer, search))]
    models = sorted(models, key=lambda model: -likeness(model[0]))[:_TRIED]
    among = (
        (unit.doc.path,) if ends_chain else tuple(sorted({unit.doc.path, *search.declaring_paths}))
    )
    for peer, name in takewhile(lambda model: likeness(model[0]) > 0.3, models):
        theirs = search_for(search.tree, name, among=among)
        traits = Traits(theirs.hits)
        mentions = len(theirs.within(peer)) == len(search.within(unit))
        fits = mentions if ends_chain else traits.kind and agree(traits.kind, copier.kind)
        if fits and not Plumbing(theirs).doubt(peer):
            copy = Copier(copier.change.but(type=None), theirs, traits).copy(peer)
            if not copy.doubt:
                return copy
    return None


def _only_fellow(unit: Unit, search: Search) -> str | None:
    found = {names.key(token): token.strip('"-') for token in shape_of(unit)}
    fellows = [name for key, name in found.items() if key in search.fellows]
    return fellows[0] if len(fellows) == 1 else None
