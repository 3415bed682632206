"""Resolving a task from the faces that were rolled."""

from collections.abc import Sequence
from typing import NamedTuple

from ..message import Message, join_phrases, join_sentences, make_plural
from ..refusal import Refusal, check_range
from .scoring import D20_SIDES, Scoring
from .task import Assist, Task


class Die(NamedTuple):
    """One scored d20."""

    face: int
    successes: int
    complication: bool
    scoring: Scoring
    assist: Assist | None = None  # None if the die is the leader's.
    is_set: bool = False  # It was set to 1 instead of being rolled.

    @property
    def explanation(self) -> Message:
        """A short phrase that says why the die scored its successes."""
        scoring = self.scoring
        if scoring.face_bonus is not None:
            total = self.face + scoring.face_bonus
            return Message(
                "{face} + {bonus} = {total}", face=self.face, bonus=scoring.face_bonus, total=total
            )
        if self.is_set:
            return Message("set to 1")
        if self.face == 1:
            return Message("natural 1")
        if self.successes == 2:
            return Message("focus ≤ {face}", face=scoring.criticals[-1])
        if self.successes:
            return Message("≤ {face}", face=scoring.hits[-1])
        return Message("over {face}", face=scoring.hits[-1])

    @property
    def why(self) -> str:
        """`explanation` in English."""
        return str(self.explanation)


class Result(NamedTuple):
    """The outcome of a task."""

    task: Task
    dice: tuple[Die, ...]  # The leader's rolled dice, the assistants' dice, the leader's set dice.
    success: bool
    successes: int
    momentum: int
    complications: int
    bonus_momentum: int = 0
    wasted_help: int = 0  # Assistants' successes that were lost because the leader had none.
    at_cost: bool = False

    def get_explanations(self) -> dict[str, Message]:
        """Return the reasons for `successes`, `success`, `momentum` and `complications`."""
        return {
            "successes": self._explain_successes(),
            "success": self._explain_success(),
            "momentum": self._explain_momentum(),
            "complications": self._explain_complications(),
        }

    def explain(self) -> dict[str, str]:
        """Return `get_explanations` in English."""
        return {field: str(message) for field, message in self.get_explanations().items()}

    def _explain_successes(self) -> Message:
        if not self.dice:
            return Message("No dice were rolled.")
        task = self.task
        leader_successes = sum(die.successes for die in self.dice if not die.assist)
        sources = [Message("{successes} from the leader", successes=leader_successes)]
        if task.automatic_successes:
            sources.append(
                make_plural("{count} automatic", "{count} automatic", task.automatic_successes)
            )
        if self.wasted_help:
            sources.append(
                Message(
                    "help worth {successes} is lost without one from the leader",
                    successes=self.wasted_help,
                )
            )
        elif task.assists or task.set_help:
            assist_successes = sum(die.successes for die in self.dice if die.assist)
            sources.append(Message("{successes} from help", successes=assist_successes))
        return Message("Successes: {sources}.", sources=join_phrases(sources))

    def _explain_success(self) -> Message:
        counts = {"scored": self.successes, "needed": self.task.needed}
        if self.at_cost:
            return Message("{scored} scored, {needed} needed: passed at a cost.", **counts)
        if self.success:
            return Message("{scored} scored, {needed} needed: passed.", **counts)
        return Message("{scored} scored, {needed} needed: failed.", **counts)

    def _explain_momentum(self) -> Message:
        if self.momentum:
            summary = Message(
                "{scored} less {needed} leaves {momentum} Momentum.",
                scored=self.successes,
                needed=self.task.needed,
                momentum=self.momentum,
            )
        else:
            summary = Message("No spare success, so no Momentum.")
        if not self.bonus_momentum:
            return summary
        bonus = Message("Talents add {momentum} bonus.", momentum=self.bonus_momentum)
        return join_sentences([summary, bonus])

    def _explain_complications(self) -> Message:
        task = self.task
        causes = [Message("the {face}", face=die.face) for die in self.dice if die.complication]
        ignored_count = min(task.ignored_complications, len(causes))
        if self.at_cost:
            causes.append(Message("success at cost"))
        if not causes:
            return Message(
                "No die showed {face} or more.", face=task.get_scoring().complications[0]
            )
        sentences = [Message("Complications: {causes}.", causes=join_phrases(causes))]
        if ignored_count:
            sentences.append(Message("Talents ignore {ignored}.", ignored=ignored_count))
        if task.doubles_complications:
            sentences.append(Message("Each counts double."))
        if task.assists and self.complications:
            sentences.append(Message("Leader and assistants all suffer each."))
        return join_sentences(sentences)


def _check_faces(field: str, faces: Sequence[int], expected_count: int) -> None:
    if not isinstance(faces, Sequence):
        raise Refusal(
            "count", "{field} must be a sequence of faces.", field=field, needed=expected_count
        )
    if len(faces) != expected_count:
        counts = {"needed": expected_count, "given": len(faces)}
        if expected_count == 1:
            raise Refusal("count", "{field} needs 1 face, not {given}.", field=field, **counts)
        raise Refusal("count", "{field} needs {needed} faces, not {given}.", field=field, **counts)
    label = Message("Each face in {field}", field=field)
    for face in faces:
        check_range(label, face, 1, D20_SIDES)


def _score_assist_dice(task: Task, faces: Sequence[int]) -> list[Die]:
    """Return the assistants' rolled dice, followed by their set dice."""
    dice = []
    for assist, face in zip(task.assists, faces, strict=True):
        scoring = assist.get_scoring(task.complication_range)
        dice.append(Die(face, *scoring.score_face(face), scoring, assist))
    for assist in task.set_help:
        scoring = assist.get_scoring(task.complication_range)
        dice.append(Die(1, *scoring.score_face(1), scoring, assist, is_set=True))
    return dice


def resolve(
    task: Task, dice: Sequence[int], assist_dice: Sequence[int] = (), *, at_cost: bool = False
) -> Result:
    """Score the rolled faces, which exclude any die that is set to 1.

    A Difficulty 0 task may be given no dice. `at_cost` turns a failure into a success at cost, and
    does not affect a success. Raises `Refusal` if a face or the number of faces is invalid.
    """
    if task.needed == 0 and not dice and not assist_dice:
        return Result(task, (), success=True, successes=0, momentum=0, complications=0)
    _check_faces("dice", dice, task.rolled_dice)
    _check_faces("assist_dice", assist_dice, len(task.assists))

    scoring = task.get_scoring()
    rolled_dice = [Die(face, *scoring.score_face(face), scoring) for face in dice]
    set_dice = [Die(1, *scoring.score_face(1), scoring, is_set=True)] * task.set_ones
    helper_dice = _score_assist_dice(task, assist_dice)

    leader_successes = task.guaranteed_successes + sum(die.successes for die in rolled_dice)
    assist_successes = sum(die.successes for die in helper_dice)
    successes = leader_successes + assist_successes if leader_successes else 0
    has_passed = successes >= task.needed
    at_cost = at_cost and not has_passed

    rolled_complications = sum(die.complication for die in rolled_dice + helper_dice)
    complications = max(0, rolled_complications - task.ignored_complications)
    if task.doubles_complications:
        complications *= 2

    critical_count = sum(die.successes == 2 for die in rolled_dice + set_dice)
    bonus_momentum = task.bonus_on_success + task.bonus_per_critical * critical_count
    return Result(
        task,
        dice=(*rolled_dice, *helper_dice, *set_dice),
        success=has_passed or at_cost,
        successes=successes,
        momentum=max(0, successes - task.needed),
        complications=complications + at_cost,
        bonus_momentum=bonus_momentum if has_passed else 0,
        wasted_help=0 if leader_successes else assist_successes,
        at_cost=at_cost,
    )
