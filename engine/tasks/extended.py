"""Extended tasks: their tracks, and the progress that a success makes on one."""

from math import ceil
from typing import NamedTuple

from ..dice.challenge import ChallengeDice
from ..message import N_
from ..refusal import Refusal, check_choice, check_count, check_length, check_range
from ..rules.editions import RULE_SETS, check_supported
from ..rules.limits import MAX_DISCIPLINE, MAX_EFFECT, MAX_NAME_LENGTH
from ..types import Actor, RulesId

MAX_TRACK_LENGTH = 60
MAX_MAGNITUDE = 10
MAX_RESISTANCE = 20
BREAKTHROUGH_WORK = 5
BASE_CHALLENGE_DICE = 2
PIERCE_AMOUNT = 2


def get_default_marks(length: int) -> tuple[int, ...]:
    """Return the positions at a half and three quarters of `length`, rounded up."""
    return tuple(sorted({ceil(length / 2), ceil(length * 3 / 4)}))


class Track(NamedTuple):
    """The definition and the progress of an extended task."""

    name: str
    rules: RulesId
    length: int
    difficulty: int
    resistance: int = 0
    work: int = 0
    hidden: bool = False  # Only the GM can see it.
    # First edition
    magnitude: int = 1
    breakthroughs: int = 0
    progression: int = 0
    scrutinize: int = 0
    triumphant: bool = False
    # Second edition
    marks: tuple[int, ...] = ()

    @property
    def uses_work(self) -> bool:
        return RULE_SETS[self.rules].has_challenge_dice

    @property
    def is_finished(self) -> bool:
        return self.breakthroughs >= self.magnitude if self.uses_work else self.work >= self.length

    @property
    def breakthroughs_reached(self) -> int:
        if self.uses_work:
            return self.breakthroughs
        return sum(mark <= self.work for mark in self.marks)

    def with_progress(self, work: int, breakthroughs: int) -> Track:
        """Return the track with `work` and `breakthroughs`, clamped to its length and Magnitude."""
        return self._replace(
            work=max(0, min(work, self.length)),
            breakthroughs=max(0, min(breakthroughs, self.magnitude)),
        )

    def get_difficulty_after(self, breakthroughs: int) -> int:
        return max(0, self.difficulty - breakthroughs)

    @property
    def current_difficulty(self) -> int:
        return self.get_difficulty_after(self.breakthroughs)

    def compute_work(self, total: int, effects: int, ignored: int = 0) -> int:
        """Return the Work for a roll of challenge dice, ignoring `ignored` Resistance."""
        resistance = max(0, self.resistance - ignored - self.scrutinize * effects)
        return max(0, total + self.progression * effects - resistance)

    def compute_breakthroughs(self, marked: int, work: int, *, effect: bool) -> int:
        """Return the Breakthroughs that `work` earns when `marked` Work is already done."""
        earned = 0
        if work >= BREAKTHROUGH_WORK:
            earned += 1
        if work > 0 and marked + work >= self.length:
            earned += 1
        if earned and effect and self.triumphant:
            earned += 1
        return earned

    def compute_impact(self, impact: int) -> int:
        return max(1, impact - self.resistance)

    def check(self) -> None:
        check_length(N_("A track's name"), self.name, MAX_NAME_LENGTH, required=True)
        check_choice(N_("A track's rules"), self.rules, RULE_SETS)
        rule_set = RULE_SETS[self.rules]
        check_supported(rule_set.has_extended_tasks, "extended tasks")
        check_range(N_("The track's length"), self.length, 1, MAX_TRACK_LENGTH)
        check_range(N_("Magnitude"), self.magnitude, 1, MAX_MAGNITUDE)
        check_range(N_("Difficulty"), self.difficulty, 0, rule_set.difficulties[-1])
        check_range(N_("Resistance"), self.resistance, 0, MAX_RESISTANCE)
        check_range(N_("What is marked"), self.work, 0, self.length)
        check_range(
            N_("Breakthroughs"), self.breakthroughs, 0, self.magnitude if self.uses_work else 0
        )
        check_range(N_("Progression"), self.progression, 0, MAX_EFFECT)
        check_range(N_("Scrutinize"), self.scrutinize, 0, MAX_EFFECT)
        check_count(N_("breakthrough marks"), len(self.marks), MAX_MAGNITUDE)
        for mark in self.marks:
            check_range(N_("A breakthrough mark"), mark, 1, self.length)


def make_default_track(rules: RulesId) -> Track:
    magnitude = 3 if RULE_SETS[rules].has_challenge_dice else 1
    return Track(name="", rules=rules, length=12, difficulty=2, magnitude=magnitude)


def apply_track_defaults(track: Track, *, has_difficulty: bool) -> Track:
    """Return `track` with default marks in 2e, or its Magnitude as default Difficulty in 1e."""
    if not track.uses_work:
        return track._replace(
            marks=tuple(sorted(set(track.marks))) or get_default_marks(track.length)
        )
    return track if has_difficulty else track._replace(difficulty=track.magnitude)


class ExtendedAttempt(NamedTuple):
    """One roll for an extended task. It keeps the earlier track so that it can be rescored."""

    track: str
    before: Track
    discipline: int
    actor: Actor = Actor()
    passed: bool = False
    challenge: ChallengeDice = ChallengeDice()
    extra: int = 0  # The Work or Impact bought, less the Impact lost to complications.
    pierced: int = 0  # The number of times that reduced Resistance was bought.
    # From talents
    progression: int = 0
    scrutinize: int = 0
    ignores_resistance: bool = False

    @property
    def effective_track(self) -> Track:
        """The track before this attempt, with the effects of talents applied."""
        track = self.before
        if not (self.progression or self.scrutinize or self.ignores_resistance):
            return track
        return track._replace(
            progression=track.progression + self.progression,
            scrutinize=track.scrutinize + self.scrutinize,
            resistance=0 if self.ignores_resistance else track.resistance,
        )

    @property
    def challenge_dice(self) -> int:
        return BASE_CHALLENGE_DICE + self.discipline if self.before.uses_work else 0

    @property
    def awaits_dice(self) -> bool:
        return self.passed and len(self.challenge.faces) < self.challenge_dice

    @property
    def is_scored(self) -> bool:
        return self.passed and not self.awaits_dice

    @property
    def marked(self) -> int:
        """The Work or Impact, after Resistance."""
        if not self.is_scored:
            return 0
        if not self.before.uses_work:
            return self.effective_track.compute_impact(self.discipline + self.extra)
        total = self.challenge.total + self.extra
        return self.effective_track.compute_work(
            total, self.challenge.effects, PIERCE_AMOUNT * self.pierced
        )

    def rebase(self, old: Track, edited: Track) -> ExtendedAttempt | None:
        """Return this attempt as it applies once its track changes from `old` to `edited`.

        A scored attempt keeps the Resistance and benefits that it was rolled against. Return None
        if the edit overrides its result, by setting the progress or the rules.
        """
        if edited.rules != old.rules:
            return None
        if not self.is_scored:
            return self._replace(before=edited)
        if edited != edited.with_progress(old.work, old.breakthroughs):
            return None
        before = edited.with_progress(self.before.work, self.before.breakthroughs)._replace(
            resistance=self.before.resistance,
            progression=self.before.progression,
            scrutinize=self.before.scrutinize,
            triumphant=self.before.triumphant,
        )
        return self._replace(before=before)

    def with_dice(self, faces: tuple[int, ...]) -> ExtendedAttempt:
        if len(faces) != self.challenge_dice:
            raise Refusal(
                "count",
                "This needs {needed} challenge dice, not {given}.",
                needed=self.challenge_dice,
                given=len(faces),
            )
        challenge = ChallengeDice(tuple(faces))
        challenge.check()
        return self._replace(challenge=challenge)

    @property
    def resulting_track(self) -> Track:
        track, marked = self.before, self.marked
        breakthroughs = track.breakthroughs
        if track.uses_work:
            effect = self.challenge.effects > 0
            breakthroughs += track.compute_breakthroughs(track.work, marked, effect=effect)
        return track.with_progress(track.work + marked, breakthroughs)

    def check(self) -> None:
        self.before.check()
        self.challenge.check()
        check_range(N_("The discipline"), self.discipline, 0, MAX_DISCIPLINE)
