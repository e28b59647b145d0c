"""The calls of functions that gain the new parameter."""

from collections.abc import Collection, Iterable

from ..finding.hits import Hit
from ..names import key
from ..reading import calls
from ..reading.lexing import Span
from ..reading.units import Group, Unit
from ..tree import Tree
from ..writing import values
from ..writing.copying import Copier
from .decision import Decision, edited, skipped, undecided
from .positions import Signature, Signatures, hit_at, pass_argument


class Calls:
    def __init__(self, tree: Tree, copier: Copier, signatures: Signatures) -> None:
        self.tree, self.copier, self.signatures = tree, copier, signatures
        self.grown = set[Unit]()
        """The sibling's parameters beside which the new one stands, or will."""
        self._served = set[Group]()

    def forward(self, hit: Hit, argument: Unit, signature: Signature) -> Decision:
        """The sibling is passed on by position, and the new parameter follows it."""
        if hit.doc.area == "test":
            return skipped(hit, "left as it is in a test: it passes its own value", argument)
        copy, name = self.copier.copy(argument), signature.name
        splices = pass_argument(argument.group, signature, self._keyword(signature), copy.text)
        self._served.add(argument.group)
        doubt = copy.doubt or self.doubt_about_callee(argument.group)
        if any(u.role == "operand" for u in hit.units[: hit.units.index(argument)]):
            doubt = f"{self.copier.old} is part of a calculation"
        if doubt or not splices:
            return undecided(hit, doubt or f"{name} is given too few arguments", argument, splices)
        return edited(hit, f"passed on to {name}, as {self.copier.old} is", argument, splices)

    def doubt_about_callee(self, arguments: Group) -> str | None:
        called = self.signatures.called_by(arguments)
        if not called or any(signature.unit in self.grown for signature in called):
            return None
        if any(self._takes_it(signature.unit.group) for signature in called):
            return None
        return f"{called[0].name} does not get {self.copier.new}"

    def _takes_it(self, parameters: Group) -> bool:
        return key(self.copier.new) in map(key, parameters.names)

    def _keyword(self, signature: Signature) -> str:
        return self.copier.renamed(signature.unit, Span(*signature.hit.token))

    def other_callers(
        self, required: Iterable[Unit], added: Collection[Unit], judged: Collection[Unit]
    ) -> list[Decision]:
        """Calls that would break: they lack a required argument, or one of theirs would shift."""
        of_unit = self.signatures.of_unit
        shifting = {unit for unit in added if of_unit[unit].shifts_others}
        needed = {of_unit[unit] for unit in required}
        wanted = needed | {of_unit[unit] for unit in shifting}
        served = self._served | {unit.group for unit in judged if unit.doc.area == "code"}
        return [
            self._complete(arguments, signature, is_unsure)
            for arguments, signature, is_unsure in self.signatures.callers(self.tree, wanted)
            if arguments not in served and not calls.may_be_incomplete(arguments)
            if signature in needed
            or len(calls.positional_arguments(arguments)) > (signature.new_position or 0)
        ]

    def unkeyed_literals(self, made: Collection[Unit]) -> list[Decision]:
        """Go lets a struct be written without keys only if each of its fields gets a value."""
        fields = (unit for unit in made if unit.node and unit.node.type == "field_declaration")
        structs = {
            unit.doc.name_of(struct)
            for unit in fields
            if unit.doc.language.name == "go" and (struct := unit.doc.class_at(unit.start))
        }
        served = {unit.group for unit in made}
        return [
            undecided(hit_at(literal), f"{name} now needs {self.copier.new}: what should it be?")
            for name in sorted(structs)
            for literal in calls.literals_of(self.tree, name)
            if literal not in served and literal.units and not any(map(_has_key, literal.units))
        ]

    def _complete(self, arguments: Group, signature: Signature, is_unsure: bool) -> Decision:
        hit, given = hit_at(arguments), calls.positional_arguments(arguments)
        position = signature.position
        theirs = given[position] if position is not None and position < len(given) else None
        like = theirs.text if theirs else ""
        keeps = theirs and values.is_absent(like) and not self.copier.change.value
        value = like if keeps else self.copier.value_like("", signature.unit)
        splices = pass_argument(arguments, signature, self._keyword(signature), value)
        is_plain = hit.doc.area == "test" or bool(like and values.is_neutral(like))
        is_plain = is_plain or bool(self.copier.change.value and values.kind_of_value(like))
        if splices and is_plain and not is_unsure:
            return edited(hit, f"{signature.name} now needs {self.copier.new}", theirs, splices)
        reason = f"{signature.name} now needs {self.copier.new}: what should this call pass?"
        return undecided(hit, reason, theirs, splices)


def _has_key(entry: Unit) -> bool:
    return bool(entry.binding and entry.binding.value)
