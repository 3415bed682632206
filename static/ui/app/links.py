"""Parses and validates a link: the key-value pairs in the URL's fragment."""

from typing import Literal, NamedTuple

from engine import Refusal
from engine.draft import Draft, Roller
from engine.message import N_
from engine.refusal import check_choice, check_length, check_range
from engine.rules.editions import RULE_SETS
from engine.rules.limits import (
    MAX_ATTRIBUTE,
    MAX_COMPLICATION_RANGE,
    MAX_DISCIPLINE,
    MAX_NAME_LENGTH,
    MAX_PHRASE_LENGTH,
)
from engine.storage.repository import make_link_name
from engine.types import ATTRIBUTES, DISCIPLINES, RulesId

from ..components.number_parsing import parse_integer
from ..lazy import lazy_imports

with lazy_imports():
    from urllib import parse

CIRCUMSTANCE_KEYS = ("trait", "track", "system", "department", "ship", "ship-talents")
TASK_KEYS = ("attribute", "discipline", "difficulty", "focus", "range", "title", *CIRCUMSTANCE_KEYS)
RELAY_KEYS = ("relay", "turn", "turn-user", "turn-password")  # how a shared table connects
_TABLE_KEYS = ("join", *RELAY_KEYS)
_PAYLOAD_KEYS = ("carry", "scene", "character")
LINK_KEYS = ("rules", *TASK_KEYS, "campaign", "id", "embed", "view", *_PAYLOAD_KEYS, *_TABLE_KEYS)
MAX_LINK_LENGTH = 2_000_000  # large enough for a carried campaign
_BOOLEANS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_REPEATABLE_KEYS = ("trait", "relay")
_MAX_QUOTED_LENGTH = 40
Layout = Literal["full", "embed", "table"]


class Link(NamedTuple):
    """Keys are part of the URL syntax, so refusals name them without translation."""

    pairs: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, fragment: str) -> Link:
        """Parse `fragment`. Raises `Refusal` if it is longer than `MAX_LINK_LENGTH`."""
        fragment = fragment.removeprefix("#")
        if not fragment:
            return cls()
        check_length(N_("The link"), fragment, MAX_LINK_LENGTH)
        pairs = parse.parse_qsl(fragment.replace("&amp;", "&"), keep_blank_values=True)
        return cls(tuple((key.strip().lower(), value.strip()) for key, value in pairs))

    def __str__(self) -> str:
        # MediaWiki expands ~~~~ to a signature and __TOC__ to a contents list, even in a URL.
        return parse.urlencode(self.pairs).replace("~", "%7E").replace("__", "%5F%5F")

    def select_keys(self, *keys: str) -> Link:
        return Link(tuple((key, value) for key, value in self.pairs if key in keys))

    def exclude_keys(self, *keys: str) -> Link:
        return Link(tuple((key, value) for key, value in self.pairs if key not in keys))

    def get(self, key: str) -> str:
        """Return the first value of `key`, or "" if there is none."""
        return next((value for name, value in self.pairs if name == key), "")

    @property
    def layout(self) -> Layout:
        if not self.pairs:  # a fast path, as every tap reads this many times
            return "full"
        if self.get("view").lower() == "table":
            return "table"
        return "embed" if _BOOLEANS.get(self.get("embed").lower()) else "full"

    def with_display_layout(self) -> Link:
        return Link((("view", "table"), *self.pairs))

    @property
    def invitation(self) -> str:
        """The key of the shared table to join, or "" if there is none."""
        return self.get("join").lower()

    @property
    def rules(self) -> RulesId | None:
        requested_rules = self.get("rules").lower().replace("-", "")
        return next((rules for rules in RULE_SETS if rules == requested_rules), None)

    @property
    def campaign(self) -> tuple[str, str] | None:
        """The name and the id of the campaign that the link opens, if it names one."""
        name, campaign_id = self.get("campaign")[:MAX_NAME_LENGTH], self.get("id").lower()
        if not (
            campaign_id.isascii() and campaign_id.isalnum() and len(campaign_id) <= MAX_NAME_LENGTH
        ):
            campaign_id = ""
        return (name, campaign_id) if campaign_id or make_link_name(name) else None

    @property
    def task(self) -> str:
        """The pairs that fill in a task or list a scene's tasks, as text for comparison."""
        return "&".join(
            f"{key}={value}" for key, value in self.select_keys(*TASK_KEYS, "scene").pairs
        )

    @property
    def unknown_keys(self) -> list[str]:
        return [key for key, _value in self.pairs if key not in LINK_KEYS]

    def _parse_score[Name: str](
        self, key: str, names: tuple[Name, ...], maximum: int
    ) -> tuple[int | None, Name | Literal[""]]:
        """Return the value of `key` as `(number, "")` or as `(None, name)`."""
        text = self.get(key).lower()
        if text in names:
            return None, check_choice(key, text, names)
        if text[0].isalpha():
            raise Refusal(
                "choice",
                "{key} must be a number or one of {names}, not “{text}”.",
                key=key,
                names=", ".join(names),
                text=text[:_MAX_QUOTED_LENGTH],
            )
        score = parse_integer(key, text)
        check_range(key, score, 0, maximum)
        return score, ""

    def _validate(self) -> None:
        for key in LINK_KEYS:
            is_repeated = len({value for name, value in self.pairs if name == key}) > 1
            if is_repeated and key not in _REPEATABLE_KEYS:
                raise Refusal("twice", "it gives {key} twice.", key=key)
        for key, choices in (("focus", _BOOLEANS), ("embed", _BOOLEANS), ("view", ("table",))):
            check_choice(key, self.get(key).lower(), ("", *choices))
        check_choice("rules", self.rules or self.get("rules"), ("", *RULE_SETS))
        check_length("title", self.get("title"), MAX_PHRASE_LENGTH)
        check_length("campaign", self.get("campaign"), MAX_NAME_LENGTH)
        _name, campaign_id = self.campaign or ("", "")
        if self.get("id") and not campaign_id:
            raise Refusal("choice", "id must be letters and digits, as Share writes it.")

    def _apply_to_leader(self, leader: Roller) -> Roller:
        """Set the focus and the scores. A score that `leader` has under the same name is kept."""
        has_focus = _BOOLEANS.get(self.get("focus").lower(), False)
        leader = leader._replace(focus=has_focus, focus_name="")
        if self.get("attribute"):
            score, attribute = self._parse_score("attribute", ATTRIBUTES, MAX_ATTRIBUTE)
            if not attribute or attribute != leader.attribute_name:
                leader = leader._replace(attribute=score, attribute_name=attribute)
        if self.get("discipline"):
            score, discipline = self._parse_score("discipline", DISCIPLINES, MAX_DISCIPLINE)
            if not discipline or discipline != leader.discipline_name:
                leader = leader._replace(discipline=score, discipline_name=discipline)
        return leader

    def apply_to_draft(self, draft: Draft, rules: RulesId) -> Draft:
        """Return the draft that this link sets up, or `draft` itself if the link has no task.

        Scores that the link omits are taken from `draft`. Raises `Refusal` for an invalid value.
        """
        self._validate()
        if not any(map(self.get, TASK_KEYS)):
            return draft
        rule_set = RULE_SETS[self.rules or rules]
        leader = self._apply_to_leader(draft.leader)
        difficulty = parse_integer("difficulty", self.get("difficulty") or str(Draft().difficulty))
        check_range("difficulty", difficulty, rule_set.difficulties[0], rule_set.difficulties[-1])
        complication_range = parse_integer("range", self.get("range") or "1")
        check_range(
            "range", complication_range, 1, MAX_COMPLICATION_RANGE if rule_set.has_traits else 1
        )
        side = draft.side if leader.member_id else "player"
        return Draft(leader, difficulty, complication_range, self.get("title"), side=side)
