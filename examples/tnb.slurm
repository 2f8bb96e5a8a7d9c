#!/bin/bash
# Searches the TNB challenge up to 10 cells as a Slurm job array, and then merges the shards:
#
#     job=$(sbatch --parsable examples/tnb.slurm)
#     sbatch --dependency=afterany:$job --wrap 'moore merge tnb-10.*.checkpoint'
#
# A task that runs out of time or is preempted goes on from its checkpoint when submitted again.
#SBATCH --array=1-16
#SBATCH --cpus-per-task=4
#SBATCH --mem=8G
#SBATCH --time=1:00:00
#SBATCH --requeue

shard=$SLURM_ARRAY_TASK_ID
moore puzzle solve tnb --max-population 10 --threads "$SLURM_CPUS_PER_TASK" --max-memory 7G \
    --shard "$shard/16" --checkpoint "tnb-10.$shard.checkpoint"

# A shard that has found nothing is undecided, with exit code 3: only the merge can say "none".
code=$?
((code == 0 || code == 3))
