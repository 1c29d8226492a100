"""Find the coder who lowers alpha in an annotation tool's export, on synthetic labels."""

import numpy as np
import pandas as pd

from hragree import hr_agreement, hr_diagnose, hr_ratings

SCALE = ["negative", "neutral", "positive"]
GUESS_RATES = {"coder 1": 0.1, "coder 2": 0.1, "coder 3": 0.6, "coder 4": 0.15}

rng = np.random.default_rng(1)
export = pd.DataFrame(
    {"post": post, "coder": coder, "tone": rng.choice(SCALE) if rng.random() < rate else truth}
    for post, truth in enumerate(rng.choice(SCALE, 300))
    for coder, rate in GUESS_RATES.items()
)

ratings = hr_ratings(export, "long", item="post", coder="coder", label="tone", categories=SCALE)
print(hr_agreement(ratings, level="ordinal"))
print(hr_diagnose(ratings, level="ordinal").coders)
