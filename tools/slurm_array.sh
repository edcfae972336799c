#!/usr/bin/env bash
# Runs a table as a Slurm array, one shard a task. Its arguments are those of `lexnorm reproduce`:
#
#   sbatch --array=1-6 tools/slurm_array.sh table3 --dataset twitter
#
# Submit it from a checkout that is set up, or from a bundle. Add --gres=gpu:1 for a GPU. At the time limit each
# task stops at a checkpoint; submit the same line again to go on.
#SBATCH --job-name=lexnorm
#SBATCH --array=1-6
#SBATCH --cpus-per-task=1
#SBATCH --mem=4G
#SBATCH --time=02:00:00
#SBATCH --signal=B:TERM@120
set -euo pipefail
cd "$SLURM_SUBMIT_DIR"

if ((SLURM_ARRAY_TASK_MAX - SLURM_ARRAY_TASK_MIN + 1 != SLURM_ARRAY_TASK_COUNT)); then
  echo "The array must be one unbroken range, such as --array=1-6." >&2
  exit 1
fi
lexnorm=(deno run -A lib/cli/main.ts)
[[ -x ./lexnorm ]] && lexnorm=(./lexnorm)
export LEXNORM_THREADS="${SLURM_CPUS_PER_TASK:-1}"
exec "${lexnorm[@]}" reproduce "$@" --shard "$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))/$SLURM_ARRAY_TASK_COUNT"
