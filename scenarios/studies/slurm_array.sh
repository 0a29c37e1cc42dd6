#!/bin/sh
# One study as a Slurm job array of 8 shards. From the top of the source tree:
#
#   job=$(sbatch --parsable scenarios/studies/slurm_array.sh)
#   sbatch --dependency="afterok:$job" --wrap 'volley merge shard-*.h5 --out saturation.h5 --csv saturation.csv'
#
# A task that is pre-empted or runs out of time keeps its saved runs. Submit it again, as with --array=3.
#
#SBATCH --job-name=volley
#SBATCH --array=1-8
#SBATCH --cpus-per-task=4
#SBATCH --time=00:10:00
#SBATCH --requeue
set -eu

exec "${VOLLEY:-volley}" study "${SCENARIO:-scenarios/studies/saturation.toml}" \
  --sweep raid.wave.count=4,8,12,16,24,32,48 --sweep raid.wave.interval=0,0.5,1,2 \
  --runs "${RUNS:-200}" --shard "$SLURM_ARRAY_TASK_ID/8" --resume --out "shard-$SLURM_ARRAY_TASK_ID.h5"
