#!/bin/sh
# One study as a Slurm job array of 8 shards. From the top of the source tree:
#
#   sbatch scenarios/studies/slurm_array.sh
#
# A task that is pre-empted or runs out of time keeps its saved runs. Submit it again, as with --array=3.
# The last task to finish merges the shards. A job that waited on the array's success would never start once
# one of its tasks had failed, even if that task were submitted again.
#
#SBATCH --job-name=volley
#SBATCH --array=1-8
#SBATCH --cpus-per-task=4
#SBATCH --time=00:10:00
#SBATCH --requeue
set -eu
volley=${VOLLEY:-volley}
shards=8
shard=$SLURM_ARRAY_TASK_ID

rm -f "shard-$shard.done"
"$volley" study "${SCENARIO:-scenarios/studies/saturation.toml}" \
  --sweep raid.wave.count=4,8,12,16,24,32,48 --sweep raid.wave.interval=0,0.5,1,2 --runs "${RUNS:-200}" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" --resume --out "shard-$shard.h5"
touch "shard-$shard.done"

set --
for number in $(seq "$shards"); do
  [ -e "shard-$number.done" ] || exit 0
  set -- "$@" "shard-$number.h5"
done
# Two tasks that finish together both come here, and take turns.
exec flock merge.lock "$volley" merge "$@" --out saturation.h5 --csv saturation.csv
