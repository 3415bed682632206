"""Counts the steps of a backtracking matcher on a pattern, and generates inputs that maximise them.

The matcher interprets the tree from CPython's own parser, so possessive quantifiers, atomic groups
and lookarounds have the semantics of `re`. Analysers written for JavaScript reject the first two.
"""

import re
from functools import cache
from re import _compiler, _parser
from re import _constants as op
from typing import NamedTuple

# A counted repeat such as {0,600} is linear, but looks quadratic on inputs shorter than its bound.
# Such bounds are reduced to this, which is below every input length used here.
MAX_COUNTED_REPEAT = 6
REPETITIONS = (8, 16, 24)
MAX_STEPS = 200_000
_BASE_ALPHABET = "a1 \n-A_.é"
_SUFFIXES = ("\0", "\n\0", "a\0")
_CHARACTERS = (op.LITERAL, op.NOT_LITERAL, op.ANY, op.IN)
_REPEATS = (op.MAX_REPEAT, op.MIN_REPEAT, op.POSSESSIVE_REPEAT)


class StepLimitExceeded(Exception):
    """A match took more than MAX_STEPS."""


class Attack(NamedTuple):
    prefix: str
    repeated: str
    suffix: str

    def build_text(self, repetitions):
        return self.prefix + self.repeated * repetitions + self.suffix


class Matcher:
    def __init__(self, pattern, max_counted_repeat=MAX_COUNTED_REPEAT):
        source = pattern.pattern
        source = source.decode("latin-1") if isinstance(source, bytes) else source
        self.tree = _parser.parse(source, pattern.flags)
        self.alphabet = "".join(dict.fromkeys(_BASE_ALPHABET + source))
        self.max_counted_repeat = max_counted_repeat
        self.step_count = 0
        self._text = ""
        self._compiled_nodes = {}

    def compile_node(self, node, flags):
        """A character test or an anchor, which `re` evaluates in constant time."""
        key = id(node), flags
        if key not in self._compiled_nodes:
            state = _parser.State()
            state.flags = flags
            self._compiled_nodes[key] = _compiler.compile(_parser.SubPattern(state, [node]))
        return self._compiled_nodes[key]

    def find_spans(self, method, text):
        """The spans that `method` ("match", "fullmatch", "search" or "finditer") matches."""
        self._text, self.step_count = text, 0
        spans, start = [], 0
        while start <= len(text):
            results = self._match_sequence(self.tree.data, 0, start, {}, self.tree.state.flags)
            ends = (end for end, _ in results if method != "fullmatch" or end == len(text))
            end = next(ends, None)
            if end is not None:
                spans.append((start, end))
            if method in ("match", "fullmatch") or (spans and method == "search"):
                break
            start = max(start + 1, end or 0)
        return spans

    def _match_sequence(self, nodes, index, position, groups, flags):
        """Yields the end and the groups of each match, in the order in which `re` tries them."""
        if index == len(nodes):
            yield position, groups
            return
        for end, captured in self._match_node(nodes[index], position, groups, flags):
            yield from self._match_sequence(nodes, index + 1, end, captured, flags)

    def _match_node(self, node, position, groups, flags):
        self.step_count += 1
        if self.step_count > MAX_STEPS:
            raise StepLimitExceeded
        kind, value = node

        def match_body(body, start=position, body_flags=flags):
            return self._match_sequence(body.data, 0, start, groups, body_flags)

        if kind in _CHARACTERS or kind is op.AT:
            if found := self.compile_node(node, flags).match(self._text, position):
                yield found.end(), groups
        elif kind is op.BRANCH:
            for body in value[1]:
                yield from match_body(body)
        elif kind is op.SUBPATTERN:
            group, added, removed, body = value
            for end, captured in match_body(body, body_flags=(flags | added) & ~removed):
                yield end, {**captured, group: self._text[position:end]}
        elif kind is op.ATOMIC_GROUP:
            if result := next(match_body(value), None):
                yield result
        elif kind is op.POSSESSIVE_REPEAT:
            if result := next(self._match_repeat(node, 0, position, groups, flags), None):
                yield result
        elif kind in _REPEATS:
            yield from self._match_repeat(node, 0, position, groups, flags)
        elif kind in (op.ASSERT, op.ASSERT_NOT):
            direction, body = value
            start = position if direction > 0 else position - body.getwidth()[0]
            result = next(match_body(body, start), None) if start >= 0 else None
            if (result is not None) == (kind is op.ASSERT):
                yield position, result[1] if result else groups
        elif kind is op.GROUPREF:
            if value in groups and self._text.startswith(groups[value], position):
                yield position + len(groups[value]), groups
        else:
            raise NotImplementedError(f"Unsupported regular expression node: {kind}")

    def _match_repeat(self, node, count, position, groups, flags):
        kind, (minimum, maximum, body) = node
        if maximum is not op.MAXREPEAT:
            maximum = max(minimum, min(maximum, self.max_counted_repeat))
        if kind is op.MIN_REPEAT and count >= minimum:
            yield position, groups
        if count < maximum:
            for end, captured in self._match_sequence(body.data, 0, position, groups, flags):
                if end > position or count < minimum:
                    yield from self._match_repeat(node, count + 1, end, captured, flags)
        if kind is not op.MIN_REPEAT and count >= minimum:
            yield position, groups


def _list_bodies(node):
    kind, value = node
    if kind is op.BRANCH:
        return value[1]
    if kind is op.ATOMIC_GROUP:
        return [value]
    if kind in (*_REPEATS, op.SUBPATTERN, op.ASSERT, op.ASSERT_NOT):
        return [value[-1]]
    return []


def _walk_tree(nodes):
    for node in nodes:
        yield node
        for body in _list_bodies(node):
            yield from _walk_tree(body)


def _generate_attacks(matcher):
    """For each unbounded repeat: text that reaches it, text that it repeats, and a mismatch."""
    flags = matcher.tree.state.flags
    tests = [
        matcher.compile_node(node, flags)
        for node in _walk_tree(matcher.tree)
        if node[0] in _CHARACTERS
    ]
    # One character for each set of characters that the pattern cannot distinguish.
    classes = {
        tuple(bool(test.match(character)) for test in tests): character
        for character in reversed(matcher.alphabet)
    }
    alphabet = sorted(classes.values(), key=matcher.alphabet.index)

    def list_samples(node):
        kind, value = node
        if kind is op.LITERAL:
            return [chr(value)]
        if kind in _CHARACTERS:
            test = matcher.compile_node(node, flags)
            return [character for character in alphabet if test.match(character)] or ["\0"]
        if kind in (op.ASSERT, op.ASSERT_NOT) or not (bodies := _list_bodies(node)):
            return [""]
        samples = [sample for body in bodies for sample in list_sequence_samples(body)]
        return [samples[0] * value[0], *samples] if kind in _REPEATS else samples

    def list_sequence_samples(nodes):
        """The shortest sample, then those that differ from it at one node."""
        options = [list_samples(node) for node in nodes]
        shortest = [samples[0] for samples in options]
        return ["".join(shortest)] + [
            "".join([*shortest[:index], sample, *shortest[index + 1 :]])
            for index, samples in enumerate(options)
            for sample in samples[1:]
        ]

    def visit_sequence(nodes, prefix):
        for node in nodes:
            kind, value = node
            if kind in _REPEATS and value[1] is op.MAXREPEAT:
                samples = list_sequence_samples(value[2])
                for sample in samples:
                    yield prefix, sample
                    yield "", prefix + sample  # a search restarts at each copy of the prefix
            for body in _list_bodies(node):
                yield from visit_sequence(body, prefix)
            prefix += list_samples(node)[0]

    for prefix, repeated in dict.fromkeys(visit_sequence(matcher.tree, "")):
        for suffix in _SUFFIXES if repeated else ():
            yield Attack(prefix, repeated, suffix)


@cache
def find_superlinear_input(pattern, method):
    """An input on which the step count of `method` grows faster than its length, or None."""
    matcher = Matcher(re.compile(pattern))
    for attack in _generate_attacks(matcher):
        counts = []
        try:
            for repetitions in REPETITIONS:
                matcher.find_spans(method, attack.build_text(repetitions))
                counts.append(matcher.step_count)
        except StepLimitExceeded:
            return attack
        # Linear growth has equal differences. Quadratic growth adds at least 8 ** 2 to the second.
        small, medium, large = counts
        if (large - medium) - (medium - small) >= 32:
            return attack
    return None
