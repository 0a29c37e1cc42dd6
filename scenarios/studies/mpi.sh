#!/bin/sh
# One study shared between processes by MPI. Its arguments go to mpirun:
#
#   scenarios/studies/mpi.sh -n 2                                   two processes on this machine
#   scenarios/studies/mpi.sh --hostfile hosts --map-by ppr:1:node   one on each machine
#
# Each process starts a thread for each core of its share of the machine. Run it again to finish a stopped study.
set -eu
scenario="$(dirname "$0")/saturation.toml"

exec mpirun --bind-to none "$@" "${VOLLEY:-volley}" study "$scenario" \
  --sweep raid.wave.count=4,8,12,16,24,32,48 --sweep raid.wave.interval=0,0.5,1,2 \
  --runs "${RUNS:-200}" --resume --out saturation.h5 --csv saturation.csv
