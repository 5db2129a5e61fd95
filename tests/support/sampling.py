"""How many random cases a property test tries: a sample, or with THOROUGH=1 the full number."""

import os

from hypothesis import settings
from hypothesis.internal.conjecture import providers

THOROUGH = os.environ.get("THOROUGH") == "1"


def cases(sample, full):
    return full if THOROUGH else sample


def install():
    settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
    settings.load_profile("seeded")
    if not THOROUGH:  # Hypothesis would parse all our source, for constants to try
        providers._get_local_constants = lambda: providers._local_constants
