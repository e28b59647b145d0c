"""How far a declaration reaches: which uses of its name, in the scope or not, are its own."""

import re
from functools import cached_property

from ..finding import meaning
from ..finding.hits import Hit
from ..finding.receivers import is_instance
from ..finding.search import Search
from ..reading import calls
from ..reading.units import Unit


class Reach:
    def __init__(self, search: Search) -> None:
        self.search = search
        self.namesakes = meaning.namesakes(search)
        self._declarations = [hit for hit in search.declarations if hit not in self.namesakes]
        self.words = {hit.word for hit in search.hits if hit.declares or self._is_variable(hit)}

    @staticmethod
    def _is_variable(hit: Hit) -> bool:
        return bool(hit.subject and hit.subject.role == "statement" and hit.subject.binding)

    @cached_property
    def is_local(self) -> bool:
        """Whether the scope declares the name only as a parameter of functions."""
        found = self._declarations
        return bool(self.search.scope and found) and all(map(_is_plain_parameter, found))

    @cached_property
    def classes(self) -> set[str]:
        found = (hit.doc.class_at(hit.start) and hit for hit in self._declarations)
        return {
            hit.owners[0] for hit in found if hit and hit.owners and not _is_plain_parameter(hit)
        }

    @cached_property
    def callees(self) -> set[str]:
        """The functions and classes that take the name as an argument."""
        units = (
            unit for hit in self._declarations for unit in hit.units if unit.role == "parameter"
        )
        return ({calls.signature_name(unit.group) for unit in units} | self.classes) - {""}

    @cached_property
    def _rivals(self) -> list[Hit]:
        """Declarations of the same name that are not part of the change."""
        outside = (hit for hit in self.search.outside if hit.declares and hit.doc.area == "code")
        return [
            hit
            for hit in outside
            if not _is_plain_parameter(hit) and not self.classes.intersection(hit.owners[:1])
        ]

    @cached_property
    def _rival_classes(self) -> set[str]:
        return {hit.owners[0] for hit in self._rivals if hit.owners}

    def doubt_inside(self, hit: Hit) -> str | None:
        """Why a hit in the scope may be another thing of the same name."""
        doubt = f"this may be another {hit.word}"
        if hit in self.namesakes:
            return f"{doubt}: none of its neighbours is here"
        receiver = hit.receiver
        if receiver and is_instance(hit, receiver, self._rival_classes):
            return None if is_instance(hit, receiver, self.classes) else doubt
        if self.search.is_distinctive or not self.classes or not hit.doc.language.is_program:
            return None
        if receiver and not is_instance(hit, receiver, self.classes):
            is_near = hit.doc.path in self.search.declaring_paths or self._names_a_class(hit)
            return None if is_near else f"{doubt}: nothing says what {receiver} is"
        return None

    def doubt_about_override(self, hit: Hit) -> str | None:
        """A member that only overrides has its name from another project's class."""
        if not _overrides(hit):
            return None
        same = (other for other in self.search.found if other.word == hit.word and other.subject)
        members = (o for o in same if o.declares or (o.subject and o.subject.definition))
        if any(not _overrides(other) and not _is_plain_parameter(other) for other in members):
            return None
        return f"{hit.word} overrides a member that the repository does not declare"

    def follows(self, hit: Hit) -> bool | None:
        """Whether a hit outside the scope uses what the scope declares. None if that is unclear."""
        unit = hit.subject
        if hit.is_prose or not hit.doc.language.is_program:
            return False
        if unit and (target := _built_by(unit, hit)):
            return target in self.callees
        if self.is_local or not self._declarations:
            return False
        receiver = hit.receiver
        if self.classes.intersection(hit.owners[:1]):
            return hit.is_member or hit.doc.language.name in ("java", "kotlin")
        if not self.classes:
            return not self._rivals and hit.word in self.words and not _is_plain_parameter(hit)
        if is_instance(hit, receiver, self.classes, declared_only=True):
            return True
        if not hit.is_member or is_instance(hit, receiver, self._rival_classes):
            return False
        if not self._rivals and self.search.is_distinctive:
            return True
        is_hidden = hit.doc.language.name == "go" and hit.word[0].islower()
        return None if self._names_a_class(hit) and not is_hidden else False

    def _names_a_class(self, hit: Hit) -> bool:
        return any(name in hit.doc.text for name in self.classes)


def _overrides(hit: Hit) -> bool:
    lead = hit.doc.text[hit.subject.start : hit.start] if hit.subject else ""
    return re.search(r"@Override\b|\boverride\s", lead) is not None


def _is_plain_parameter(hit: Hit) -> bool:
    unit = hit.subject
    is_property = unit and re.match(r"(?:\S+\s+)*?(?:va[lr]|private|readonly)\s", unit.code)
    return (
        bool(unit and unit.role == "parameter" and hit.doc.function_at(hit.start))
        and not is_property
    )


def _built_by(unit: Unit, hit: Hit) -> str | None:
    """The function or class to which a keyword, or a key of a literal, is given."""
    if unit.role == "argument":
        return calls.callee(unit.group)
    if unit.role != "entry" or not unit.group.node:
        return None
    if hit.doc.language.name == "go":
        built = re.search(r"(\w+)\Z", hit.doc.line_before(unit.group.node.start_byte))
        return built[1] if built else None
    outer = hit.units[hit.units.index(unit) + 1 :]
    return calls.callee(outer[0].group) if outer and outer[0].role == "argument" else None
