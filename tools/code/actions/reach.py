"""How far a declaration reaches: which uses of its name, in the scope or not, are its own."""

import re
from collections.abc import Iterable
from functools import cached_property

from .. import names
from ..finding import meaning
from ..finding.foreign import foreign_receiver, takes_any_name
from ..finding.hits import PREFIXES, Hit, find_hits
from ..finding.instances import Class, Instances, declares
from ..finding.nesting import is_unplaced
from ..finding.receivers import is_instance
from ..finding.search import Search
from ..finding.traits import Traits
from ..languages import PROGRAM_ENDINGS
from ..paths import untouchable
from ..reading import calls
from ..reading.document import read
from ..reading.lexing import Span
from ..reading.units import Group, Unit
from ..writing.types import is_plain
from .decision import Decision, undecided


class Reach:
    def __init__(self, search: Search) -> None:
        self.search = search
        self._instances = Instances(search.tree)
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
        return _takers(self._declarations) | self.classes

    @cached_property
    def _rival_callees(self) -> set[str]:
        outside = [*self.search.outside, *self._called_far_away]
        return _takers(hit for hit in outside if hit.declares) | self._rival_classes

    @cached_property
    def _called_far_away(self) -> list[Hit]:
        """The name where the scope's callees are defined, in files that a search passes over."""
        search = self.search
        takers = {_built_by(hit.subject, hit) for hit in search.hits if hit.subject}
        called = {name for name in takers if name and name.isidentifier()} - self.callees
        if not (called and search.scope):
            return []
        paths = (path for path in self._defining(called) if path not in search.paths)
        found = find_hits(search.tree, search.name, paths)
        return [hit for hit in found if hit.is_exact and hit.doc.area == "code"]

    def _defining(self, called: set[str]) -> list[str]:
        either = "|".join(sorted(called))
        return self.search.tree.grep(
            rf"\b(?:def|fun|function|class)\s+(?:{either})\b", PROGRAM_ENDINGS
        )

    def may_pass_it_on(self, arguments: Group) -> bool:
        """Whether a callee that does not declare the keyword still means ours by it."""
        name = calls.callee(arguments)
        paths = self._defining({name}) if name.isidentifier() else []
        is_in_scope = any(
            self.search.scope.holds(doc, found.end() - 1)
            for doc in (read(path, self.search.tree.read(path) or b"") for path in paths)
            for found in re.finditer(rf"\b(?:def|fun|class)\s+{name}\b", doc.text)
        )
        return is_in_scope or takes_any_name(arguments)

    def _is_given_to_ours(self, hit: Hit) -> bool | None:
        """Whether a keyword is given to what the scope declares. None if that is unclear."""
        unit = hit.subject
        target = unit and _built_by(unit, hit)
        if not unit or target not in self.callees or target not in self._rival_callees:
            return target in self.callees
        if unit.role != "argument" or "." not in calls.callee_path(unit.group):
            return hit.doc.path in self.search.declaring_paths or target in self.classes or None
        name = Span(unit.group.start - len(target), unit.group.start)
        found = self._instances.receiver_of(Hit(hit.doc, *name, name))
        owners = {(own.doc, own.doc.class_at(own.start)) for own in self._declarations}
        return found and any(one in owners for one in self._instances.lineage(found))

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
        if self._is_read_from_ours(hit):
            return None
        if receiver and is_instance(hit, receiver, self._rival_classes):
            return None if is_instance(hit, receiver, self.classes) else doubt
        if self.search.is_distinctive or (hit.word == self.search.name and hit.word[0] == "_"):
            return None
        if why := self._doubt_about_word(hit):
            return f"{doubt}: {why}"
        if not self.classes or not hit.doc.language.is_program:
            return None
        if receiver and not is_instance(hit, receiver, self.classes):
            is_near = hit.doc.path in self.search.declaring_paths or self._names_a_class(hit)
            return None if is_near else f"{doubt}: nothing says what {receiver} is"
        return None

    def _doubt_about_word(self, hit: Hit) -> str | None:
        """What shows that a common word is in its everyday use, or in another program's."""
        unit, is_test = hit.subject, hit.doc.area == "test"
        if is_test and hit.is_exact and hit.word.isupper() and not self._is_in_capitals:
            return "the code does not spell it so"
        if is_test and unit and not hit.doc.language.is_program and self.search.fellows:
            beside = {names.key(peer.name) for peer in unit.peers}
            is_data = hit.doc.language.name in ("lines", "toml") and bool(beside)
            if is_data and not beside & self.search.fellows:
                return "none of its neighbours is here"
        if hit.context != "string" or not hit.doc.language.is_program or not hit.is_exact:
            return None
        if not is_test and (re.search(r"\w\.\Z|/\Z", hit.before) or re.match(r"\.\w|/", hit.after)):
            return "it is part of a longer key or a path"
        return "it is compared with a value" if _is_compared_with_a_value(hit) else None

    @cached_property
    def _is_in_capitals(self) -> bool:
        return any(hit.spelling.isupper() for hit in self.search.hits if hit.doc.area == "code")

    def is_anothers(self, hit: Hit) -> str | None:
        """Why a hit surely is another thing of the same name."""
        if self.namesakes.get(hit):
            return f"another {hit.word}: none of its neighbours is here"
        if self.search.scope and self._is_read_from_ours(hit) is False:
            return f"it is the {hit.word} of a class outside the scope"
        taker = hit.subject and _built_by(hit.subject, hit)
        if taker in self._rival_callees and self._is_given_to_ours(hit) is False:
            return f"it is the {hit.word} of {taker}, which is outside the scope"
        if hit.doc.language.name == "hcl" and re.match(r"\.\w", hit.after) and not hit.subject:
            is_ours = hit.before.endswith(".") or hit.is_prose
            return None if is_ours else f"{hit.word} is Terraform's own here"
        is_method = hit.is_member and hit.is_exact and hit.after.startswith("(")
        if is_method and not self.search.is_distinctive and self._is_never_callable:
            return f"{hit.word} is a method here"
        return None

    @cached_property
    def _homes(self) -> set[Class]:
        """The classes that have it as a field or an accessor."""
        accessors = (h for h in self.search.hits if h.subject and h.subject.is_function)
        members = [*accessors, *(h for h in self._declarations if not _is_plain_parameter(h))]
        return {Class(hit.doc, node) for hit in members if (node := hit.doc.class_at(hit.start))}

    def _is_read_from_ours(self, hit: Hit) -> bool | None:
        """What the written types say of the object that a member belongs to."""
        is_typed = bool(self._homes) and hit.doc.language.is_program
        if not (found := is_typed and self._instances.receiver_of(hit)):
            return None
        for one in self._instances.lineage(found):
            if one in self._homes:
                return True
            if one.doc.language.name == "go" and declares(one, hit.word):
                return False
        is_checked = hit.doc.language.name in ("go", "java", "kotlin")
        is_base = any(found in self._instances.lineage(home) for home in self._homes)
        return False if is_checked or (declares(found, hit.word) and not is_base) else None

    @cached_property
    def outside(self) -> list[Hit]:
        """With the uses in files that never name the scope, which a search passes over."""
        search = self.search
        words = "|".join(sorted({re.escape(hit.word) for hit in search.hits if hit.subject}))
        if search.is_distinctive or not (search.scope and self._homes):
            return search.outside
        endings = tuple({ending for home in self._homes for ending in home.doc.language.suffixes})
        paths = (p for p in search.tree.grep(rf"\.(?:{words})\b") if p.endswith(endings))
        far = (p for p in paths if p not in search.paths and not untouchable(search.tree, p))
        uses = (h for h in find_hits(search.tree, search.name, far) if re.fullmatch(words, h.word))
        return search.outside + [hit for hit in uses if self._is_read_from_ours(hit)]

    @cached_property
    def _is_never_callable(self) -> bool:
        """It holds plain data, and has no accessor of its name, written or generated."""
        hits = [hit for hit in self.search.hits if hit.is_exact]
        has_accessors = any(
            hit.doc.language.name == "java" or (hit.subject and hit.subject.is_function)
            for hit in hits
        )
        return not has_accessors and is_plain(Traits(hits).kind)

    def unplaced(self) -> list[Decision]:
        """The uses of a nested setting's last key that do not show which setting they mean."""
        search = self.search
        hits = (h for h in search.longer if search.parents and is_unplaced(h, search.longer))
        return [undecided(hit, f"this may be the {hit.word} that is meant") for hit in hits]

    def doubt_about_override(self, hit: Hit) -> str | None:
        """A member that only overrides has its name from another project, or another scope."""
        if not _overrides(hit):
            return None
        same = (other for other in self.search.hits if other.word == hit.word and other.subject)
        members = (o for o in same if o.declares or (o.subject and o.subject.definition))
        if any(not _overrides(other) and not _is_plain_parameter(other) for other in members):
            return None
        return f"{hit.word} overrides a member that this change does not reach"

    def follows(self, hit: Hit) -> bool | None:
        """Whether a hit outside the scope uses what the scope declares. None if that is unclear."""
        unit = hit.subject
        if hit.is_prose or not hit.doc.language.is_program:
            return False
        if (is_ours := self._is_read_from_ours(hit)) is not None:
            is_field = hit.word in self.words or hit.doc.language.name != "go"
            return is_ours and (is_field or not hit.is_exact)
        if self._implements_ours(hit):
            return True
        if unit and _built_by(unit, hit):
            return self._is_given_to_ours(hit)
        lead = hit.affixes[0][:1]
        if lead and lead[0] not in PREFIXES and hit.word not in self.words:
            return False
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
        declares_its_own = any(rival.doc is hit.doc for rival in self._rivals)
        if receiver in ("self", "this") and declares_its_own:
            return False
        if foreign_receiver(self.search.tree, hit):
            return False
        if not self._rivals and self.search.is_distinctive:
            return True
        is_hidden = hit.doc.language.name == "go" and hit.word[0].islower()
        called = set(names.words(receiver.rpartition(".")[2]))
        is_named_after = called and any(called <= set(names.words(c)) for c in self.classes)
        return None if (self._names_a_class(hit) or is_named_after) and not is_hidden else False

    def _implements_ours(self, hit: Hit) -> bool:
        node = _overrides(hit) and hit.doc.class_at(hit.start)
        return bool(
            node and self._homes.intersection(self._instances.lineage(Class(hit.doc, node)))
        )

    def _names_a_class(self, hit: Hit) -> bool:
        return any(name in hit.doc.text for name in self.classes)


def _is_compared_with_a_value(hit: Hit) -> bool:
    """As in `level == "debug"`, but not in `key == "debug"`."""
    other = re.search(r"""(\w+)\W*?\s[=!]==? ["']\Z""", hit.before)
    return bool(other) and not re.search(
        r"(?i)^k$|key|name|opt|arg|attr|field|prop|param", other[1]
    )


def _takers(declarations: Iterable[Hit]) -> set[str]:
    units = (unit for hit in declarations for unit in hit.units if unit.role == "parameter")
    return {calls.signature_name(unit.group) for unit in units} - {""}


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
