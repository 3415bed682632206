"""Hand-made saves in format 1."""

import json
from zlib import crc32

# Redo works, but the Undo that follows it would lead to a rule set that does not exist.
BAD_REDO = {"id": "7", "headline": {"kind": "rules", "what": "2e"}, "patch": [["rules", "x", "2e"]]}


def wrap_format1_envelope(body):
    text = json.dumps(body, separators=(",", ":"))
    return f'{{"format":1,"crc":{crc32(text.encode())},"body":{text}}}'


def make_format1_store(key, threat):
    change = {"id": "00000001-old", "patch": [["threat", 0, threat]]}
    change["events"] = [{"kind": "adjust", "pool": "threat", "amount": threat}]
    return {f"readyroom:{key}:change:00000001-old": wrap_format1_envelope(change)}
