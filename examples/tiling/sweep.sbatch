#!/bin/bash
# One shard of a sweep for each task of a Slurm array. From this folder, on a file system that the nodes share:
#   sbatch --wait sweep.sbatch
#   aivsim sweep --merge shard-*.json --html sweep.html
#SBATCH --array=1-8
#SBATCH --cpus-per-task=4
#SBATCH --time=30

aivsim sweep sweep.toml --vary 'tile=256..16384+256' --vary buffers=1,2 \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --json "shard-$SLURM_ARRAY_TASK_ID.json"
