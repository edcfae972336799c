"""SymSpell as the ranker's peer. Each line in is a JSON list of tokens; each line out has the seconds that they took."""

import functools
import importlib.metadata
import importlib.resources
import json
import sys
import time

from symspellpy import SymSpell, Verbosity

speller = SymSpell(max_dictionary_edit_distance=2)
speller.load_dictionary(str(importlib.resources.files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)

for line in sys.stdin:
    tokens = json.loads(line)

    # Like the ranker, it starts each turn with an empty cache and searches for each spelling once.
    @functools.cache
    def correct(word):
        return speller.lookup(word, Verbosity.TOP, include_unknown=True)[0].term

    started = time.perf_counter()
    corrected = [correct(token.lower()) if token.isalpha() else token for token in tokens]
    seconds = time.perf_counter() - started
    print(json.dumps({"seconds": seconds, "version": importlib.metadata.version("symspellpy")}), flush=True)
