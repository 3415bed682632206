"""Formats and parses a talent's custom abilities as terms: `rerolls 1; discipline science`.

`also` begins another ability. `in 1e` and `in 2e` begin the abilities of one edition. A term's name
is the stored key of the field that it sets.
"""

import json
import re
from typing import Any, NamedTuple

from ..codec import decode, encode, get_fields
from ..crew.talents import Talent
from ..refusal import Refusal
from ..talents.effects import Effects
from ..talents.model import Ability, AbilityPrice, AbilityReward
from .cells import quote_text

_JsonObject = dict[str, Any]

_TERM = re.compile(r'((?:[^;,\n"]|(?<!\\)"(?:[^"\\]|\\.)*+"|")++)')
_AMOUNT = re.compile(r"[-+]?[0-9]{1,4}")
_LIST_KEYS = {
    "discipline": "disciplines",
    "attribute": "attributes",
    "system": "systems",
    "during": "during",
}
_QUOTED_KEYS = ("story", "focus_name", "choice")


class _TermField(NamedTuple):
    part: str  # the key of the nested record, or "" for a field of the ability itself
    key: str
    value_type: type


def _list_scalar_fields(
    record_type: Any, part: str = "", prefix: str = ""
) -> dict[str, _TermField]:
    """Return the fields of `record_type` that are not tuples, by `prefix` and their stored key."""
    return {
        prefix + key: _TermField(part, key, type(field.default))
        for key, field in get_fields(record_type).items()
        if not isinstance(field.default, tuple)
    }


# By the name of the term.
_TERM_FIELDS = {
    **_list_scalar_fields(Ability),
    **_list_scalar_fields(Effects, "effects"),
    "needs_focus": _TermField("", "focus", bool),
    **_list_scalar_fields(AbilityPrice, "price", "price_"),
    **_list_scalar_fields(AbilityReward, "reward", "reward_"),
}
_TERM_NAMES = {(field.part, field.key): name for name, field in _TERM_FIELDS.items()}


def _format_term(part: str, field: str, value: object) -> str:
    if field == "part" and value == "assisting":
        return "assisting"
    name = _TERM_NAMES[part, field].replace("_", " ")
    if field in _QUOTED_KEYS:
        value = json.dumps(value, ensure_ascii=False)
    return name if value is True else f"{name} {value}"


def _format_abilities(abilities: tuple[Ability, ...]) -> list[str]:
    terms = []
    for ability in abilities:
        ability_terms = []
        for field, value in encode(ability).items():
            if isinstance(value, dict):
                ability_terms += [_format_term(field, key, amount) for key, amount in value.items()]
            elif isinstance(value, list):
                ability_terms += [f"{field.removesuffix('s')} {item}" for item in value]
            else:
                ability_terms.append(_format_term("", field, value))
        terms += ["also", *(ability_terms or ["part leading"])]
    return terms[1:] or ["none"]


def format_talent_terms(talent: Talent, base: Talent) -> str:
    """Return the terms by which `talent` differs from `base`, the talent that its name gives."""
    terms = []
    if talent.choice != base.choice:
        terms.append(f"choice {json.dumps(talent.choice, ensure_ascii=False)}")
    if talent.own_1e is not None and talent.own_1e == talent.own_2e:
        return "; ".join(terms + _format_abilities(talent.own_1e))
    for edition, abilities in (("1e", talent.own_1e), ("2e", talent.own_2e)):
        if abilities is not None:
            terms += [f"in {edition}", *_format_abilities(abilities)]
    return "; ".join(terms)


def make_unknown_term_refusal(term: str, example: str = "rerolls 1; discipline science") -> Refusal:
    return Refusal(
        "details",
        "{term} is not an effect. Write as in “{example}”.",
        term=quote_text(term),
        example=example,
    )


def _split_term(term: str) -> tuple[list[str], str | None]:
    """Return the words of `term`, and the quoted text at its end if there is any."""
    head, quote, tail = term.partition('"')
    words = re.sub("[:=]", " ", head.casefold()).split()
    try:
        return words, json.loads(quote + tail) if quote else None
    except ValueError:
        raise make_unknown_term_refusal(term.strip()) from None


def _apply_term(ability: _JsonObject, words: list[str], text: str | None) -> None:
    if words == ["assisting"]:
        words = ["part", "assisting"]
    if len(words) == 2 and words[0] in _LIST_KEYS:
        ability.setdefault(_LIST_KEYS[words[0]], []).append(words[1])
        return
    value: object = True if text is None else text
    name = "_".join(words)
    if name not in _TERM_FIELDS and words:
        name, value = "_".join(words[:-1]), words[-1]
        if _AMOUNT.fullmatch(words[-1]):
            value = int(words[-1])
    if name not in _TERM_FIELDS or type(value) is not _TERM_FIELDS[name].value_type:
        raise make_unknown_term_refusal(" ".join(words))
    part, field, _ = _TERM_FIELDS[name]
    (ability.setdefault(part, {}) if part else ability)[field] = value


def _decode_abilities(encoded: list[_JsonObject]) -> tuple[Ability, ...]:
    try:
        return tuple(decode(Ability, ability) for ability in encoded if ability)
    except Refusal as refusal:
        raise Refusal("details", "A talent's {cause}", cause=refusal.message) from None


def apply_talent_terms(base: Talent, details: str) -> Talent:
    """Return `base` changed by the terms in `details`. Raises `Refusal` for an unknown term."""
    sections: dict[str, list[_JsonObject]] = {}
    edition = "both"
    second_edition_effects: _JsonObject | None = (
        None  # effects after `2e`, which share the first ability's conditions
    )
    for term in _TERM.findall(details):
        words, text = _split_term(term)
        match words:
            case [] if text is None:
                pass
            case ["choice", *choice_words]:
                base = base._replace(choice=" ".join(choice_words) if text is None else text)
            case ["in", "1e" | "2e" as edition]:
                sections[edition] = [{}]
            case ["also"]:
                sections.setdefault(edition, []).append({})
            case ["2e", *effect]:
                second_edition_effects = second_edition_effects or {}
                if effect != ["none"]:
                    _apply_term(second_edition_effects, effect, text)
            case _:
                ability = sections.setdefault(edition, [{}])[-1]
                if words != ["none"]:
                    _apply_term(ability, words, text)
    if second_edition_effects is not None:
        first = sections.setdefault("both", [{}])[0]
        sections["2e"] = [{**first, **second_edition_effects} if second_edition_effects else {}]
        if "effects" not in first:
            sections["both"] = []
    abilities = {edition: _decode_abilities(encoded) for edition, encoded in sections.items()}
    shared_abilities = abilities.get("both")
    return base._replace(
        own_1e=abilities.get("1e", shared_abilities), own_2e=abilities.get("2e", shared_abilities)
    )
