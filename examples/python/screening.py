"""A model's screening decisions against a person's, on synthetic labels.

Saves the picture as agreement.png in the working directory.
"""

import numpy as np

from hragree import hr_agreement

counts = [40, 9, 6, 45]
model = np.repeat(["keep", "drop", "keep", "drop"], counts)
person = np.repeat(["keep", "keep", "drop", "drop"], counts)

result = hr_agreement(model, person, positive="keep")
print(result)
result.plot().savefig("agreement.png", dpi=110)
