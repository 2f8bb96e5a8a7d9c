#!/bin/bash
# moore-mpi on real local ranks.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

if ! command -v mpirun >/dev/null || [[ ! -x $MOORE-mpi ]]; then
    skip "moore-mpi is not built"
fi

# The ranks meet in shared memory, and mpirun listens on the loopback interface only. Open MPI leaks.
export OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1 OMPI_MCA_oob_tcp_if_include=lo
export OMPI_MCA_rmaps_base_oversubscribe=1 ASAN_OPTIONS=detect_leaks=0
if ((EUID == 0)); then
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
fi

on_ranks() {
    mpirun -n "$1" "$MOORE-mpi" "${@:2}"
}

# agrees CODE RANKS ARGUMENT...
agrees() {
    exits "$1" moore "${@:3}" --json
    mv stdout whole
    exits "$1" on_ranks "${@:2}" --json
    cmp -s stdout whole || fail "$2 ranks gave $(cat stdout), not $(cat whole)"
}

agrees 1 3 puzzle solve tnb --max-population 5
agrees 0 2 puzzle solve "$root/tests/data/puzzles/six.puzzle" --method enumerate
agrees 0 2 puzzle solve "$root/tests/data/puzzles/glider.puzzle" --method sat --max-generations 16
agrees 0 1 soup -n 100
agrees 0 3 soup -n 600
agrees 0 2 run glider -g 4

# A checkpoint passes between the two programs.
cp "$root/tests/data/release-0.1.0/checkpoints/solve-1" saved
exits 1 on_ranks 2 puzzle solve tnb --max-population 5 --checkpoint saved --json
mv stdout resumed
exits 1 moore merge saved --json
cmp -s stdout resumed || fail "the ranks' checkpoint holds another result"

exits 3 on_ranks 3 puzzle solve tnb --max-population 12 --timeout 0.5 --json
json_has '.status == "undecided"'
refuses 2 'from another job' on_ranks 2 soup -n 5 --checkpoint saved
[[ $(grep -c 'another job' stderr) == 1 ]] || fail "the message was repeated: $(cat stderr)"

# A usage error is printed once, and every rank ends in good order.
refuses 2 "unknown option '--bogus'" on_ranks 3 soup --bogus
[[ $(grep -c 'unknown option' stderr) == 1 ]] || fail "the message was repeated: $(cat stderr)"
! grep -i 'finalize\|MPI_ABORT' stderr || fail "a rank left without MPI_Finalize"
