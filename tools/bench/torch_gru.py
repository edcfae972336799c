"""word-gru in PyTorch, on packed sequences, for `lexnorm bench`.

`torch_gru.py JOB` takes turns: it answers each line of JSON on standard input with the time that the work took.
`torch_gru.py JOB THREADS` trains each of the job's runs from start to finish, and predicts with it.
"""

import json
import sys
import time
from pathlib import Path

import torch
from torch import nn
from torch.nn.utils.rnn import PackedSequence, pack_sequence

job = json.loads(Path(sys.argv[1]).read_text())
device = torch.device(job["device"])
words = [torch.tensor(ids) for ids in job["words"]]
classes = [torch.tensor(ids) for ids in job["classes"]]
unseen = [torch.tensor(ids) for ids in job["unseen"]]


def pack(documents: list[torch.Tensor]) -> PackedSequence:
    return pack_sequence(sorted(documents, key=len, reverse=True)).to(device)


class Tagger(nn.Module):
    def __init__(self, run: dict) -> None:
        super().__init__()
        self.settings = settings = run["settings"]
        vectors = torch.empty(job["vocabulary"], settings["embedding.width"])
        draw = {"uniform": lambda: vectors.uniform_(-2, 2), "normal": vectors.normal_, "cauchy": vectors.cauchy_}
        draw[run["embedding"]]()
        if settings["embedding.limit"]:
            vectors.clamp_(-settings["embedding.limit"], settings["embedding.limit"])
        self.embedding = nn.Embedding.from_pretrained(vectors, freeze=settings["embedding.frozen"])
        hidden = settings["hidden"]
        self.gru = nn.GRU(vectors.shape[1], hidden, settings["layers"], bidirectional=True, dropout=settings["dropout"])
        self.output = nn.Linear(2 * hidden, job["labels"])
        self.to(device)
        self.learned = [p for p in self.parameters() if p.requires_grad]
        self.optimiser = torch.optim.SGD(self.learned, settings["rate"], settings["momentum"], fused=True)

    def forward(self, batch: PackedSequence) -> torch.Tensor:
        return self.output(self.gru(batch._replace(data=self.embedding(batch.data)))[0].data)

    def fit(self, first: int, end: int) -> None:
        self.train()
        for batch, rate in zip(job["batches"][first:end], job["rates"][first:end]):
            self.optimiser.param_groups[0]["lr"] = rate
            self.optimiser.zero_grad()
            logits = self(pack([words[i] for i in batch]))
            loss = nn.functional.cross_entropy(logits, pack([classes[i] for i in batch]).data)
            loss.backward()
            if self.settings["clip"]:
                nn.utils.clip_grad_norm_(self.learned, self.settings["clip"])
            self.optimiser.step()
        loss.item()

    @torch.inference_mode()
    def predict(self) -> None:
        self.eval()
        for first in range(0, len(unseen), 128):
            best = self(pack(unseen[first : first + 128])).softmax(1).max(1)
            best.indices.tolist(), best.values.tolist()


torch.manual_seed(1)
torch.set_flush_denormal(True)
if len(sys.argv) > 2:
    torch.set_num_threads(int(sys.argv[2]))
    for run in job["runs"]:
        tagger = Tagger(run)
        tagger.fit(0, len(job["batches"]))
        tagger.predict()
else:
    tagger = Tagger(job["runs"][0])
    for line in sys.stdin:
        turn = json.loads(line)
        torch.set_num_threads(turn["threads"])
        started = time.perf_counter()
        tagger.fit(*turn["steps"]) if "steps" in turn else tagger.predict()
        print(json.dumps({"seconds": time.perf_counter() - started, "version": torch.__version__}), flush=True)
