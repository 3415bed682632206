"""Assertions that a migrated record means what the frozen format-1 record meant.

`expected` is always JSON from tests/migrations/fixtures/format1. Current records are compared by
their stored keys, so that renaming an attribute does not change these checks.
"""

from engine.awaiting import PendingWorkDice, awaiting

from .frozen import assert_contains, encode_with_defaults

UNCHANGED_GAME_KEYS = (
    *("name", "rules", "options", "momentum", "threat", "determination", "challenge"),
    *("mission", "mission_name", "scene", "traits", "tracks"),
)
UNCHANGED_ROLL_KEYS = ("task", "faces", "role", "rerolled", "at_cost", "final", "track", "steps")
RENAMED_EVENT_KINDS = {
    "swap": "settle",
    "challenge-reroll": "challenge",
    **dict.fromkeys(("join", "trait", "track", "edit", "remove"), "change"),
}
MERGED_EVENT_KINDS = ("effects", "breakthrough", "finished")  # now part of the preceding event
# By format-1 event kind: the current key for the event's `what`, and for its `amount`.
WHAT_KEYS = {
    "value": "value",
    "mission": "name",
    "rules": "rules",
    "option": "option",
    "rename": "name",
}
AMOUNT_KEYS = {
    **dict.fromkeys(("adjust", "earned", "spent", "added", "lost", "progress"), "amount"),
    **dict.fromkeys(("reroll", "correct", "at-cost"), "passes"),
    "scene": "number",
    "mission": "number",
    "option": "value",
    "import": "entries",
}


def _format_actor_name(actor):
    return actor["name"] or ("" if actor["side"] == "player" else f"{actor['side'].title()} NPC")


def _format_task_label(record):
    score_names = (name.title() for name in record["scores"].values() if name)
    return record["title"] or " + ".join(score_names)


def _assert_roll_matches(roll, expected):
    if expected is None:
        assert roll is None
        return
    actual = encode_with_defaults(roll)
    assert_contains(actual, {key: expected[key] for key in UNCHANGED_ROLL_KEYS}, "roll")
    assert _format_actor_name(actual["actor"]) == expected["name"]
    assert actual["actor"]["side"] == expected["side"]
    assert actual["actor"]["who"] == expected["who"]
    if not expected["track"]:
        assert _format_task_label(actual) == expected["label"]
    assert roll.open_complications == expected["open_complications"]
    assert roll.can_correct == (expected["can_correct"] and bool(expected["faces"]))
    assert sum(offer["dice"] for offer in actual["offers"]) == expected["reroll_dice"]


def assert_table_matches(game, expected):
    """Compare everything but the last roll and what depends on it."""
    actual = encode_with_defaults(game)
    for key in ("roster", "traits", "tracks"):
        assert actual[key].keys() == expected[key].keys(), key
    for member in actual["roster"].values():
        member["talents"] = [talent["name"] for talent in member["talents"]]
    assert_contains(
        actual, {key: expected[key] for key in (*UNCHANGED_GAME_KEYS, "roster")}, "game"
    )
    actor = actual["surplus"]["actor"]
    surplus = actual["surplus"] | {"side": actor["side"], "name": _format_actor_name(actor)}
    assert_contains(surplus, expected["surplus"], "surplus")


def assert_game_matches(game, expected):
    assert_table_matches(game, expected)
    _assert_roll_matches(game.last, expected["last"])
    _assert_roll_matches(game.reaction, expected["reaction"])
    track = game.attempt and encode_with_defaults(game.attempt.resulting_track)
    assert_contains(track, expected["track_after_attempt"], "track after the attempt")
    assert isinstance(awaiting(game).step, PendingWorkDice) == expected["owes_work"]
    hindered = [[entry["who"], entry["side"]] for entry in encode_with_defaults(game.hindrances)]
    assert hindered == ([expected["second_task"]] if expected["second_task"] else [])


def assert_event_matches(event, expected):
    actual, old_kind = encode_with_defaults(event), expected["kind"]
    assert event.kind == RENAMED_EVENT_KINDS.get(old_kind, old_kind)
    if "actor" in actual:
        assert _format_actor_name(actual["actor"]) == expected["who"]
    if "subject" in actual:
        assert actual["subject"]["name"] == expected["what"]
    if "pool" in actual:
        assert actual["pool"] == expected["pool"]
    if old_kind in WHAT_KEYS:
        assert actual[WHAT_KEYS[old_kind]] == expected["what"]
    if old_kind in AMOUNT_KEYS:
        assert actual[AMOUNT_KEYS[old_kind]] == expected["amount"]
    if old_kind == "roll":
        assert _format_task_label(actual) == expected["what"]
    if old_kind == "spend":
        is_custom = expected["what"] == "Something"
        assert (actual["key"] == "custom") == is_custom
        assert (actual["name"] == expected["what"]) == is_custom
    if event.kind == "challenge":
        assert " ".join(map(str, actual["faces"])) == expected["what"]
        assert actual["again"] == (old_kind == "challenge-reroll")
    if expected["roll"] is not None:
        scores = dict(expected["roll"])
        helpers = list(zip(scores.pop("assist_faces"), scores.pop("helpers"), strict=False))
        assert [(entry["face"], entry["name"]) for entry in actual["roll"]["helpers"]] == helpers
        assert_contains(actual["roll"], scores, "roll")


def assert_log_matches(campaign, expected_log, undone_ids):
    for entry, expected in zip(campaign.journal.log(), expected_log, strict=True):
        actual = encode_with_defaults(entry)
        for key in ("id", "time", "scene", "momentum", "threat"):
            assert actual[key] == expected[key], key
        # An entry that was undone along with its mission is filed under the previous mission.
        if not entry.is_undone:
            assert actual["mission"] == expected["mission"]
        assert entry.is_undone == (entry.id in undone_ids)
        expected_events = [
            event
            for event in expected["events"]
            if event["kind"] not in MERGED_EVENT_KINDS
            and (event["what"] or event["kind"] != "value")
        ]
        for event, expected_event in zip(entry.events, expected_events, strict=True):
            assert_event_matches(event, expected_event)
        amounts = {event["kind"]: event["amount"] for event in expected["events"]}
        progress = encode_with_defaults([e for e in entry.events if e.kind == "progress"])
        assert sum(event["breakthroughs"] for event in progress) == amounts.get("breakthrough", 0)
        assert any(event["finished"] for event in progress) == ("finished" in amounts)
