import { embeddingContract } from "./contract.ts";

embeddingContract("uniform", { pinned: { version: 1, sum: 13.69 } });
embeddingContract("normal", { pinned: { version: 1, sum: -28.85 } });
embeddingContract("cauchy", { pinned: { version: 1, sum: 526.47 } });
