"""The GM's direct changes to the pools, the rule set, the options and the campaign's name."""

from typing import Literal, NamedTuple, get_args

from ..awaiting import PendingWorkDice, awaiting, check_no_pending_hit
from ..catalogue.figures import figures
from ..codec import stored_as
from ..events import Adjusted, CampaignRenamed, Lost, OptionSet, RulesSet
from ..message import N_
from ..refusal import Refusal, check_choice, check_length, check_range
from ..rules.editions import RULE_SETS, check_supported
from ..rules.limits import MAX_DETERMINATION, MAX_NAME_LENGTH, MAX_POOL
from ..rules.options import OptionName, Options
from ..transaction import Transaction
from ..types import RulesId

AdjustablePool = Literal["momentum", "threat", "determination", "stress"]
_MAX_ADJUSTMENT = 999
_BELOW_ZERO_MESSAGES: dict[AdjustablePool, str] = {
    "momentum": N_("Momentum cannot go below 0."),
    "threat": N_("Threat cannot go below 0."),
    "determination": N_("Determination cannot go below 0."),
    "stress": N_("Stress cannot go below 0."),
}
_ABOVE_MAXIMUM_MESSAGES: dict[AdjustablePool, str] = {
    "momentum": N_("Momentum cannot go above {most}."),
    "threat": N_("Threat cannot go above {most}."),
    "determination": N_("Determination cannot go above {most}."),
    "stress": N_("Stress cannot go above {most}."),
}


@stored_as(member_id="who", amount="by")
class Adjust(NamedTuple):
    """Add a positive or negative amount to a pool."""

    pool: AdjustablePool
    amount: int
    member_id: str = ""  # for Determination and Stress
    kind: Literal["adjust"] = "adjust"

    def run(self, transaction: Transaction) -> None:
        game, rules = transaction.game, transaction.game.rule_set
        check_choice(N_("The pool"), self.pool, get_args(AdjustablePool))
        check_range(N_("The change"), self.amount, -_MAX_ADJUSTMENT, _MAX_ADJUSTMENT)
        if self.pool == "momentum":
            transaction.update_game(
                momentum=self._compute_new_value(game.momentum, game.options.momentum_cap)
            )
        elif self.pool == "threat":
            check_supported(rules.has_threat, "Threat")
            transaction.update_game(threat=self._compute_new_value(game.threat, MAX_POOL))
        elif self.pool == "determination":
            check_supported(rules.has_determination, "Determination")
            points = self._compute_new_value(
                game.get_determination(self.member_id), MAX_DETERMINATION
            )
            transaction.set_determination(self.member_id, points)
        else:
            member = game.get_member(self.member_id)
            maximum = figures(member, game.rules).stress
            transaction.update_member(
                self.member_id, stress=self._compute_new_value(member.stress, maximum)
            )
        transaction.emit_event(
            Adjusted(self.pool, self.amount, game.setting.get_actor(self.member_id))
        )

    def _compute_new_value(self, value: int, maximum: int) -> int:
        if value + self.amount < 0:
            raise Refusal("floor", _BELOW_ZERO_MESSAGES[self.pool], least=0)
        if self.amount > 0 and value + self.amount > maximum:
            raise Refusal("cap", _ABOVE_MAXIMUM_MESSAGES[self.pool], most=maximum)
        return value + self.amount


class SetRules(NamedTuple):
    """Switch to another rule set. It is refused while a roll is unfinished."""

    rules: RulesId
    kind: Literal["set-rules"] = "set-rules"

    def run(self, transaction: Transaction) -> None:
        game, step = transaction.game, awaiting(transaction.game).step
        if check_choice(N_("The rule set"), self.rules, RULE_SETS) == game.rules:
            raise Refusal("same", "That rule set is in use already.")
        if isinstance(step, PendingWorkDice):
            raise Refusal("order", "Roll the challenge dice, or skip them, first.")
        check_no_pending_hit(game)
        if step is not None:
            raise Refusal("order", "Finish the opposed task, or call it off, first.")
        # A roll made under other rules stays visible, but can no longer change the pools.
        transaction.update_game(rules=self.rules, last=game.last and game.last._replace(final=True))
        transaction.update_game(
            combat_action=None, fight=game.fight if RULE_SETS[self.rules].has_combat else None
        )
        transaction.emit_event(RulesSet(self.rules))


class SetOptions(NamedTuple):
    """Replace the table's options. Momentum above the new cap is lost."""

    options: Options
    kind: Literal["set-options"] = "set-options"

    def run(self, transaction: Transaction) -> None:
        game = transaction.game
        self.options.check()
        if self.options == game.options:
            raise Refusal("same", "Those options are set already.")
        for name in get_args(OptionName):
            if getattr(self.options, name) != getattr(game.options, name):
                transaction.emit_event(OptionSet(name, int(getattr(self.options, name))))
        momentum = min(game.momentum, self.options.momentum_cap)
        transaction.update_game(options=self.options, momentum=momentum)
        if momentum < game.momentum:
            transaction.emit_event(Lost("momentum", game.momentum - momentum, reason="cap"))


class Rename(NamedTuple):
    """Rename the campaign."""

    name: str
    kind: Literal["rename"] = "rename"

    def run(self, transaction: Transaction) -> None:
        check_length(N_("The campaign's name"), self.name, MAX_NAME_LENGTH, required=True)
        transaction.update_game(name=self.name)
        transaction.emit_event(CampaignRenamed(self.name))
