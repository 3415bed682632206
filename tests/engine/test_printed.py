"""One printed weapon line, read and written."""

import random
from typing import get_args

import pytest

from engine import Refusal
from engine.crew.equipment import Quality, QualityName, Weapon, WeaponKind
from engine.crew.printed import parse_weapon_line, printed, weapon


def make_total_weapon(name, kind, damage, rules, *qualities, **fields):
    words = [quality.partition(" ") for quality in qualities]
    parsed_qualities = tuple(Quality(word, int(amount or 0)) for word, _, amount in words)
    return Weapon(name, "", kind, damage, True, rules=rules, qualities=parsed_qualities, **fields)


PISTOL = make_total_weapon("Arc Pistol", "ranged", 5, "1e", "vicious 1", hands=1)
PUBLISHED_LINES = {
    "Arc Pistol (Ranged, 5A Vicious 1, Size 1H)": PISTOL,
    "Hook (Melee, 3A Vicious 1, Size 1H, Deadly, Hidden 1)": make_total_weapon(
        "Hook", "melee", 3, "1e", "vicious 1", "deadly", "hidden 1", hands=1
    ),
    "Arc Pistol (Ranged, Stun/Deadly 4, Size 1H, Charge)": make_total_weapon(
        "Arc Pistol", "ranged", 4, "2e", "stun", "deadly", "charge", hands=1
    ),
    "Escalation: Arc Rifle (Ranged, Deadly 5, Size 2H)": make_total_weapon(
        "Arc Rifle", "ranged", 5, "2e", "deadly", hands=2, escalation=True
    ),
    "Shards (Torpedo, Range Long, 6A, High Yield)": make_total_weapon(
        "Shards", "torpedo", 6, "1e", "high-yield", range="long"
    ),
    "Bank (Scale 4) (Energy, Range Close, Damage 8, Intense)": make_total_weapon(
        "Bank (Scale 4)", "energy", 8, "2e", "intense", range="close"
    ),
    "Sidearm (Standard phaser-2)": Weapon("Sidearm", "phaser-2"),
}


@pytest.mark.parametrize("line", PUBLISHED_LINES)
def test_a_line_reads_and_prints(line):
    assert weapon(line) == PUBLISHED_LINES[line]
    assert printed(PUBLISHED_LINES[line]) == line


@pytest.mark.parametrize("die", ["A", "CD", " CD", "[D]", " [CD]", "▲", "∆", "", "d6", "\uf041"])
def test_the_die_pastes_as_anything(die):
    assert weapon(f"Arc Pistol (Ranged, 5{die} Vicious 1, Size 1H)") == PISTOL


@pytest.mark.parametrize(
    "line",
    [
        "• Arc Pistol (size 1h, vicious 1, 5a, RANGED)",
        "Arc Pistol: Ranged, 5A, Vicious 1, 1H.",
        "Arc Pistol – Ranged; Damage: 5 CD; Qualities: Vicious 1; one-handed",
        "Arc Pistol: 5 Damage Dice (Vicious 1, 1H)",
        "Arc Pistol (Ranged): 5A Vicious 1, Size 1H",
        "Arc Pistol\tRanged\t5A\tVicious 1\t1H",
        "Arc Pistol 5A Vicious 1 1H",
        "Arc\u00a0Pistol [Ranged,\n5A Vicious 1, Size 1H]",
    ],
)
def test_other_ways_to_write_it(line):
    assert weapon(line) == PISTOL


def test_the_edition_given_counts_only_where_the_line_shows_none():
    assert weapon("Rod (Melee, 3)").rules == ""
    assert weapon("Rod (Melee, 3)", rules="2e").rules == "2e"
    assert weapon("Lance (Energy, Damage 7)", rules="1e").rules == "1e"
    assert weapon("Rod (Melee, 3A)", rules="2e").rules == "1e"
    assert weapon("Rod (Melee, Stun 3)", rules="1e").rules == "2e"


def test_a_missing_kind_follows_the_name():
    lines = ("Unarmed Attack: 3A", "Shard Torpedoes: 3A", "Lance: 3A, Close", "Sling: 3A")
    assert [weapon(line).kind for line in lines] == ["melee", "torpedo", "energy", "ranged"]


def test_unknown_parts_are_refused_or_handed_back():
    line = "Arc Pistol (Ranged, Recoil 2, 5A Vicious 1, Size 1H, 7A, very loud)"
    assert parse_weapon_line(line) == (PISTOL, ("Recoil 2", "7A", "very loud"))
    with pytest.raises(Refusal, match="“Recoil 2” is not understood"):
        weapon(line)


@pytest.mark.parametrize(
    "line",
    ["", "Rod", "Rod (2)", "Tractor Beam (Strength 3)", "(Melee, 3A)", "Rod (100A)", "x" * 9999],
    ids=lambda line: line[:30],
)
def test_what_is_no_weapon_is_refused(line):
    with pytest.raises(Refusal):
        weapon(line)


def test_any_weapon_prints_and_reads_back():
    rng = random.Random(1)
    words = ["Arc", "Escalation", "(Melee)", "3A", "Type-2", ":", "-", "“", "” (", "(", ",", " "]
    for _ in range(1000):
        names = rng.sample(get_args(QualityName), rng.randrange(5))
        original = Weapon(
            " ".join([*rng.sample(words, rng.randrange(3)), "Gun", *rng.sample(words, 1)]),
            rng.choice(["", "", "phaser-2"]),
            rng.choice(get_args(WeaponKind)),
            rng.randrange(100),
            rng.random() < 0.5,
            rng.random() < 0.5,
            rng.choice(["", "1e", "2e"]),
            rng.randrange(3),
            rng.choice(["", "close", "medium", "long"]),
            tuple(
                Quality(quality_name, 0 if quality_name in ("stun", "deadly") else rng.randrange(3))
                for quality_name in names
            ),
            rng.random() < 0.5,
        )
        assert weapon(printed(original)) == original


def test_a_damaged_line_gives_a_sound_weapon_or_a_refusal():
    rng = random.Random(2)
    read = 0
    for _ in range(2000):
        letters = list(rng.choice(list(PUBLISHED_LINES)))
        for _ in range(rng.randrange(1, 4)):
            letters[rng.randrange(len(letters))] = rng.choice("()[],:/ 09A\u0131\u017f²٣\n“”")
        try:
            parsed = parse_weapon_line("".join(letters)).weapon
        except Refusal:
            continue
        read += 1
        assert weapon(printed(parsed)) == parsed
    assert read > 500
