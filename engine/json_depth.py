"""Checking the nesting depth of JSON text without parsing it, which could overflow the stack."""

from itertools import accumulate

from .steps import Steps, run_to_completion

_DEPTH_CHANGES = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NON_STRUCTURAL_BYTES = bytes(byte for byte in range(256) if byte not in b'"[]{}')


def exceeds_depth_in_steps(text: str, max_depth: int) -> Steps[bool]:
    """Whether arrays and objects in `text` are nested more than `max_depth` levels deep."""
    unescaped = text.encode().replace(b"\\\\", b"")
    yield
    unescaped = unescaped.replace(b'\\"', b"")
    yield
    structure = unescaped.translate(None, _NON_STRUCTURAL_BYTES).replace(b'""', b"")
    yield
    # After a split at the quotation marks, the odd-numbered pieces are inside strings.
    brackets = b"".join(structure.split(b'"')[::2])
    depths = accumulate(map(_DEPTH_CHANGES.__getitem__, brackets))
    return any(map(max_depth.__lt__, depths))


def exceeds_depth(text: str, max_depth: int) -> bool:
    """Run `exceeds_depth_in_steps` to completion."""
    return run_to_completion(exceeds_depth_in_steps(text, max_depth))
