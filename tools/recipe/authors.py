"""The word-level Bi-GRU in PyTorch, with a switch for each way in which the authors' code differs from ours.

`authors.py JOB` trains on the job's documents. At each check it prints a line of JSON: the class of every scored token.
"""

import json
import random
import sys
from pathlib import Path

import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

PADDED_LENGTH = 45  # the authors' length for tweets

job = json.loads(Path(sys.argv[1]).read_text())
settings, switches = job["settings"], set(job["switches"])
torch.set_num_threads(1)
torch.set_flush_denormal(True)  # vanishing gradients are otherwise very slow to multiply
torch.manual_seed(job["seed"])
random.seed(job["seed"])

# Word 0 is the padding. The vectors are frozen, so a word that training never saw keeps a random one of its own.
vectors = torch.randn(job["vocabulary"], settings["embedding.width"])
vectors[0] = 0
gru = nn.GRU(vectors.shape[1], settings["hidden"], settings["layers"], bidirectional=True, dropout=settings["dropout"])
output = nn.Linear(2 * settings["hidden"], job["allLabels" if "labels" in switches else "trainingLabels"])
optimiser = torch.optim.SGD([*gru.parameters(), *output.parameters()], settings["rate"], settings["momentum"])


def scores(documents: list[dict]) -> torch.Tensor:
    """One row for each token, a document after another. The loss never sees the padding."""
    words = pad_sequence([torch.tensor(document["words"]) for document in documents])
    if "padded" in switches:
        words = nn.functional.pad(words, (0, 0, 0, max(0, PADDED_LENGTH - len(words))))
        states = gru(vectors[words])[0]
    else:
        lengths = [len(document["words"]) for document in documents]
        states = pad_packed_sequence(gru(pack_padded_sequence(vectors[words], lengths, enforce_sorted=False))[0])[0]
    return output(states.transpose(0, 1)[words.T != 0])


train = job["train"]
for epoch in range(1, settings["epochs"] + 1):
    if "unshuffled" not in switches:
        random.shuffle(train)
    gru.train()
    for start in range(0, len(train), settings["batch"]):
        batch = train[start : start + settings["batch"]]
        optimiser.zero_grad()
        right = torch.tensor([label for document in batch for label in document["classes"]])
        nn.functional.cross_entropy(scores(batch), right).backward()
        optimiser.step()
    if epoch % settings["checkEvery"] == 0:
        gru.eval()
        with torch.no_grad():
            print(json.dumps(scores(job["scored"]).argmax(1).tolist()), flush=True)
