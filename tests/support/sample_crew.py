"""The sample crew, by member id."""

from engine.sample import SAMPLE_CREW

CREW = dict(zip(("adeyo", "sevrik", "brok", "ilun", "ship", "raider"), SAMPLE_CREW, strict=True))
