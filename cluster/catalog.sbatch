#!/usr/bin/env bash
# A census as a Slurm array, one shard a task. From the top of the checkout:
#
#   sbatch --array=0-999 cluster/catalog.sbatch 11 1000 census11 --brief
#
# The arguments are SOURCE M DIR and options, as in shard.sh. M is given apart
# from the array, so that any part of the array can be submitted again.
#SBATCH --job-name=nofil
#SBATCH --cpus-per-task=1
#SBATCH --mem=256M
#SBATCH --time=04:00:00
#SBATCH --signal=B:TERM@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -uo pipefail
source=$1 shards=$2 dir=$3
shift 3

# Slurm runs a copy of this script, so shard.sh is found from where it was submitted.
bash "${NOFIL_SHARD:-$SLURM_SUBMIT_DIR/cluster/shard.sh}" "$source" "$SLURM_ARRAY_TASK_ID" "$shards" "$dir" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@" &
worker=$!

requeue() {
  kill -TERM "$worker" 2>/dev/null
  wait "$worker"
  # scancel sends SIGTERM too, and a cancelled task must stay cancelled.
  task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
  if [ "$(squeue --noheader --jobs "$task" --format %T)" = RUNNING ]; then
    scontrol requeue "$task"
  fi
  exit 3
}
trap requeue TERM
wait "$worker"
