"""Converting the JSON of format 1 to that of format 2. Every string key here is a stored key."""

from collections.abc import Callable, Iterator
from typing import Any

from ...catalogue.talents import make_talent
from ...codec import decode, encode, get_field
from ...game import Game
from ...refusal import Refusal
from ...talents.model import Ability
from ...tasks.roll import Roll
from ...types import ATTRIBUTES, DISCIPLINES
from .format1_talents import Format1Talent, get_format_1_preset

Json = dict[str, Any]

# Format 1 stored these words where format 2 stores ids.
_UNNAMED_SIDES = {"Hostile NPC": "hostile", "Allied NPC": "allied"}
_SPENDS = {
    "Ask the GM a question": "question",
    "Create or remove an advantage or trait": "advantage",
    "A second task at +1 Difficulty": "second-task",
    "Keep the initiative": "initiative",
    "Raise an opponent's Difficulty by 1": "hinder",
    "An extra minor action": "minor-action",
    "Save time": "time",
    "+1 Stress of damage": "damage",
    "+1 severity": "damage",
    "Ignore 2 Resistance": "pierce",
    "Reroll challenge dice": "challenge-reroll",
    "Disarm": "disarm",
    "Disarm a two-handed weapon": "disarm-two-handed",
    "+1 Work": "progress",
    "+1 Impact": "progress",
    "Extra information": "information",
    "A tactical advantage": "tactics",
    "A new complication": "complication",
    "A minor NPC": "minor-npc",
    "A notable NPC": "notable-npc",
    "Act again": "act-again",
    "Create an advantage or trait": "create-trait",
}
_REROLLS = {"Determination": "determination", "Momentum": "momentum", "GM's leave": "gm"}
_UNNAMED_TALENTS = ("Talent", "All talents")
_REASONS = {
    "complication gone": "complication",
    "Accept a complication from a value": "accept",
    "Challenge a value": "challenge",
}
_LOSSES = {"end of scene": "scene", "over the cap": "cap"}
_CHANGES = {
    "join": ("member", "add"),
    "trait": ("trait", "add"),
    "track": ("track", "add"),
    "edit": ("unknown", "edit"),
    "remove": ("unknown", "remove"),
}
_LABELS = {
    f"{attribute.title()} + {discipline.title()}": {
        "attribute": attribute,
        "discipline": discipline,
    }
    for attribute in ATTRIBUTES
    for discipline in DISCIPLINES
}


def run_conversion(convert: Callable[[Any], Any], old: object) -> Any:
    """Return `convert(old)`. Raises `Refusal` if `old` does not have the expected shape."""
    try:
        return convert(old)
    except Refusal:
        raise
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise Refusal("damaged", "Part of it is malformed.") from error


def _omit_keys(record: Json, *fields: str) -> Json:
    return {field: value for field, value in record.items() if field not in fields}


def _convert_actor(name: str, side: str = "player", member_id: str = "") -> Json:
    if name in _UNNAMED_SIDES and not member_id:
        return {"side": _UNNAMED_SIDES[name]}
    return {"name": name, "side": side, "who": member_id}


def _convert_label(label: str) -> Json:
    return {"scores": _LABELS[label]} if label in _LABELS else {"title": label}


def _convert_subject(thing: str, name: str) -> Json:
    # Format 1 did not record what was hidden, so anything may have been.
    return {"thing": thing, "name": name, "hidden": thing != "member"}


def _convert_scored(old: Json) -> Json:
    names = dict(enumerate(old.get("helpers", ())))
    faces = enumerate(old.get("assist_faces", ()))
    helpers = [{"face": face, "name": names.get(index, "")} for index, face in faces]
    return {**_omit_keys(old, "assist_faces"), "helpers": helpers}


def _convert_event(old: Json) -> Iterator[Json]:
    """Yield the events of format 2 that replace `old`: none, one or two."""
    kind, detail, amount = old["kind"], old.get("what", ""), old.get("amount", 0)
    base_event = {"kind": kind, "actor": _convert_actor(old.get("who", ""))}
    pool_event = {**base_event, "pool": old.get("pool"), "amount": amount}
    roll_event = {
        **base_event,
        "roll": old.get("roll") and _convert_scored(old["roll"]),
        "passes": amount,
    }
    if kind == "roll":
        yield {**_omit_keys(roll_event, "passes"), **_convert_label(detail)}
    elif kind == "reroll":
        talents = [] if detail in _REROLLS or detail in _UNNAMED_TALENTS else [detail]
        yield {**roll_event, "source": _REROLLS.get(detail, "talents"), "talents": talents}
    elif kind in ("correct", "at-cost"):
        yield {**roll_event, "part": detail} if detail else roll_event
    elif kind == "adjust":
        reason, _, value = detail.partition(": ")
        yield {**pool_event, "why": _REASONS.get(reason, "hand")}
        yield from _convert_event(
            {"kind": "value", "what": value if reason in _REASONS else detail}
        )
    elif kind == "earned":
        yield {**pool_event, "bonus": detail == "bonus"}
    elif kind == "lost":
        yield {**pool_event, "why": _LOSSES.get(detail, "unspent")}
    elif kind in ("spent", "added"):
        yield pool_event if kind == "spent" else _omit_keys(pool_event, "pool")
    elif kind == "spend":
        yield (
            {**base_event, "key": _SPENDS[detail]}
            if detail in _SPENDS
            else {**base_event, "key": "custom", "name": detail}
        )
    elif kind == "swap":
        yield {**base_event, "kind": "settle", "way": "threat"}
    elif kind in _CHANGES:
        yield {
            "kind": "change",
            "subject": _convert_subject(_CHANGES[kind][0], detail),
            "how": _CHANGES[kind][1],
        }
    elif kind in ("challenge", "challenge-reroll"):
        faces = [int(face) for face in detail.split()]
        yield {"kind": "challenge", "faces": faces, "again": kind != "challenge"}
    elif kind != "effects" and (detail or kind != "value"):  # Effects follow from the faces
        fields: dict[str, Json] = {
            "value": {"value": detail},
            "scene": {"number": amount},
            "mission": {"number": amount, "name": detail},
            "rules": {"rules": detail},
            "option": {"option": detail, "value": amount},
            "rename": {"name": detail},
            "import": {"entries": amount},
            "progress": {"subject": _convert_subject("track", detail), "amount": amount},
            "skip": {"subject": _convert_subject("track", detail)},
            "call-off": {},
        }
        yield {"kind": kind, **fields[kind]}


def _convert_events(old: list[Json]) -> list[Json]:
    new: list[Json] = []
    for event in old:
        if event["kind"] == "breakthrough":
            new[-1]["breakthroughs"] = event.get("amount", 0)
        elif event["kind"] == "finished":
            new[-1]["finished"] = True
        else:
            new += _convert_event(event)
    return new


def _convert_offers(old: list[Json]) -> list[Json]:
    talents = [offer for offer in old if offer["source"] == "talent"]
    merged_offer = {
        "source": "talents",
        "dice": sum(offer["dice"] for offer in talents),
        "ship": sum(offer.get("ship", 0) for offer in talents),
        "talents": [offer["name"] for offer in talents if offer["name"] not in _UNNAMED_TALENTS],
    }
    others = [_omit_keys(offer, "name") for offer in old if offer["source"] != "talent"]
    return [merged_offer, *others] if talents else others


def _convert_roll(old: Json | None) -> Json | None:
    if old is None:
        return None
    side = old.get("side", "player")
    swap = {"way": "threat", "threat": -2 if side == "hostile" else 2}
    written, swapped = (range(min(old.get(field, 0), 99)) for field in ("written", "swapped"))
    removed_keys = (
        "who",
        "name",
        "side",
        "label",
        "swapped",
        "written",
        "bought",
        "inspired",
        "attempt",
    )
    return {
        **_omit_keys(old, *removed_keys),
        # On an extended task the label may be a name that its track has since lost, or hidden.
        **({} if old.get("track") else _convert_label(old.get("label", ""))),
        "key": "reaction" if old.get("role") == "reacting" else "roll",
        "actor": _convert_actor(old.get("name", ""), side, old.get("who", "")),
        "offers": _convert_offers(old.get("offers", [])),
        "paid_for_reroll": "reroll" in old.get("bought", ()),
        "settled": [{"way": "trait"} for _ in written] + [swap for _ in swapped],
    }


def _convert_last_roll(old: Json | None) -> Json:
    """Return the last roll, and the fields that format 1 kept on it and `Game` now has."""
    roll = _convert_roll(old)
    if old is None or roll is None:
        return {"last": None, "attempt": None, "receipts": [], "hindrances": []}
    owner = {"side": old.get("side", "player"), "who": old.get("who", "")}
    bought = [*old.get("bought", ()), *old.get("inspired", ())]
    attempt = old.get("attempt")
    if attempt is not None:
        attempt = {**attempt, "actor": roll["actor"], "passed": decode(Roll, roll).result.success}
    return {
        "last": roll,
        "attempt": attempt,
        "receipts": [{"key": key, **owner} for key in bought if key in _SPENDS.values()],
        "hindrances": [{"cause": "second-task", **owner}] if "second-task" in bought else [],
    }


def _convert_talent(old: Json) -> Any:
    """Link the talent to the catalogue, in each edition where the user had not edited it."""
    saved = decode(Format1Talent, old)
    preset = get_format_1_preset(saved.name)

    def edited(*, second_edition: bool) -> tuple[Ability, ...] | None:
        own = saved.abilities(second_edition=second_edition)
        return None if own == preset.abilities(second_edition=second_edition) else own

    own_1e, own_2e = edited(second_edition=False), edited(second_edition=True)
    return encode(make_talent(saved.name)._replace(own_1e=own_1e, own_2e=own_2e))


def _convert_member(old: Json | None) -> Json | None:
    if old is None or "talents" not in old:
        return old
    return {**old, "talents": list(map(_convert_talent, old["talents"]))}


def _convert_roster(path: list[str], old: Any) -> Any:
    """Convert the value at `path`: the whole roster, one entry, or one field of an entry."""
    if not path:
        return {member_id: _convert_member(member) for member_id, member in old.items()}
    if len(path) == 1:
        return _convert_member(old)
    return list(map(_convert_talent, old)) if path[1] == "talents" else old


def _convert_field(name: str, old: Any) -> Json:
    """Return the values, by key, that replace one field of the game or one path of a patch."""
    if name.partition("/")[0] == "roster":
        return {name: _convert_roster(name.split("/")[1:], old)}
    if name == "last":
        new = _convert_last_roll(old)
    elif name == "reaction":
        new = {name: _convert_roll(old)}
    elif name == "surplus":
        actor = _convert_actor(old.get("name", ""), old.get("side", "player"))
        new = {name: {**_omit_keys(old, "name", "side"), "actor": actor}}
    else:
        return {name: old}
    # Omit the defaults, as every other patch does.
    game = decode(Game, new)
    return {key: encode(getattr(game, get_field(Game, key).name)) for key in new}


def _convert_game(old: Json) -> Json:
    return {new: value for name in old for new, value in _convert_field(name, old[name]).items()}


def _convert_patch(old: list[Any]) -> list[Any]:
    cells = []
    for path, before, after in old:
        old_fields, new_fields = _convert_field(path, before), _convert_field(path, after)
        # Keep unchanged cells too, so that fields split from one value still merge as one.
        cells += [[name, old_fields[name], new_fields[name]] for name in old_fields]
    return cells


def _convert_steps(old: list[Json]) -> list[Json]:
    return [
        {
            **step,
            "headline": _convert_events([step["headline"]])[0],
            "patch": _convert_patch(step["patch"]),
        }
        for step in old
    ]


def convert_log_entries(old: list[Json]) -> list[Json]:
    return [{**entry, "events": _convert_events(entry["events"])} for entry in old]


def convert_change(old: Json) -> Json:
    events, patch = _convert_events(old.get("events", [])), _convert_patch(old.get("patch", []))
    return {**old, "events": events, "patch": patch, "stands": True}


def _convert_history(old: Json) -> Json:
    return {
        "game": _convert_game(old.get("game", {})),
        "undo": _convert_steps(old.get("undo", [])),
        "redo": _convert_steps(old.get("redo", [])),
    }


def convert_snapshot(old: Json) -> Json:
    return {**old, **_convert_history(old), "recent": convert_log_entries(old.get("recent", []))}


def get_default_name(key: str) -> str:
    return "My campaign" if key == "main" else key.replace("-", " ").title()


def convert_backup(old: Json) -> Json:
    undone_ids = set(old.get("struck", ()))
    return {
        **_omit_keys(old, "key", "name", "struck"),
        **_convert_history(old),
        "label": {"id": "", "name": old["name"], "link_name": old["key"]},
        "log": [
            {**entry, "struck": entry["id"] in undone_ids}
            for entry in convert_log_entries(old.get("log", []))
        ],
    }


def _convert_draft(old: Json) -> Json:
    helpers = old.get("helpers", [])
    # The first assistant is free, and a ship has a fee only under an option.
    person_indexes = [index for index, helper in enumerate(helpers) if not helper.get("ship")]
    paying_indexes = person_indexes[1:] + [
        index for index in range(1, len(helpers)) if index not in person_indexes[1:]
    ]
    threat_indexes = paying_indexes[: old.get("fee_by_threat", 0)]
    return {
        **_omit_keys(old, "fee_by_threat"),
        "own_traits": [
            {"name": name, "effect": effect} for name, effect in old.get("own_traits", ())
        ],
        "helpers": [
            {**helper, "fee_paid_with": "threat"} if index in threat_indexes else helper
            for index, helper in enumerate(helpers)
        ],
    }


def convert_task_form(old: Json) -> Json:
    """Convert the task form that was being filled in."""
    sides = {side: _convert_draft(old[side]) for side in ("draft", "other_side") if side in old}
    return {"setup": sides, "link": old.get("link", "")}
