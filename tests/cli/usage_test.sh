#!/bin/bash
# What every command shares: help, options, kernels and output.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

exits 0 moore --help
holds stdout 'Examples:'
exits 0 moore help life
holds stdout '--torus'
refuses 2 'Usage:' moore
refuses 2 "Did you mean 'life'?" moore lfie
refuses 2 "Did you mean 'puzzle solve'?" moore puzzle slove tnb
refuses 2 'expected one of: verify, solve, map, check' moore puzzle tnb
refuses 2 "Did you mean 'puzzle solve'?" moore solve tnb
exits 0 moore puzzle --help
holds stdout 'puzzle verify'
refuses 2 "Did you mean '--torus'?" moore life --tours
refuses 2 "Did you mean '--torus'?" moore life --toru
refuses 2 "has no option --torus" moore mines --torus
refuses 2 "if it is the program's" moore judge stress life python3 -u solution.py
exits 1 moore --first puzzle solve tnb --max-population 1
refuses 2 'prints no field' moore life --every 1 --symbols ab
refuses 2 'expected a FILE' moore mines autoplay --dialect uva
refuses 2 '--rule needs a value' moore life -r
refuses 2 '--torus takes no value' moore life --torus=yes
refuses 2 'one argument too many' moore life a b
refuses 2 '--threads' moore life --threads 0
refuses 2 '--max-memory' moore life --max-memory lots
refuses 2 'moore: a?[2Jb: cannot open' moore life $'a\033[2Jb'

MOORE_KERNEL=portable exits 0 moore --version
holds stdout 'kernel: portable'
MOORE_KERNEL=mmx refuses 2 'MOORE_KERNEL' moore life <<<'1 1 0 X'

echo '1 2 0 X.' >field
echo old >result
chmod 640 result
ln -s result link
refuses 2 'too short' moore life -o link <<<'1 3 0 X.'
prints 'old\n' cat result
prints '' moore life field -o link
prints 'X.\n' cat result
[[ -L link && $(stat -c %a result) == 640 ]] || fail "the link or the mode was lost"
prints '' moore life field -o result.gz
prints 'X.\n' gzip -dc result.gz
refuses 2 'cannot write to nowhere/result' moore life field -o nowhere/result

refuses 2 'No space left' moore life field -o /dev/full
to_full_disk() { moore "$@" >/dev/full; }
refuses 2 'No space left' to_full_disk life field

printf '1 1000000 0 %01000000d' 0 >wide
within_one_kilobyte() (
    ulimit -f 1
    moore "$@"
)
refuses 2 'File too large' within_one_kilobyte life wide -o result
prints 'X.\n' cat result
[[ -z $(find . -name '.moore-*') ]] || fail "a draft was left behind"

for handling in --default-signal=PIPE --ignore-signal=PIPE; do
    { env "$handling" "$MOORE" life wide 2>stderr || true; } | head -c 1 >stdout
    holds stdout .
    [[ ! -s stderr ]] || fail "a closed pipe was not quiet: $(cat stderr)"
done

# Each command takes every option that its help shows, though other commands have the same name or
# letter. The surplus operands stop it before it starts work.
list_commands >commands
while read -ra command; do
    ! moore "${command[@]}" --help | grep -E '.{81}| $' || fail "a line of help is too long, or ends in a blank"
    for option in $(moore "${command[@]}" --help | grep -oP '^  \K-\w(?=, --)|^  (-\w,|   ) \K--[\w-]+'); do
        [[ $option =~ ^(-h|--help|--version|-o|--output)$ ]] && continue
        exits 2 moore "${command[@]}" a b c "$option" d
        ! grep -E 'has no option|unknown option' stderr || fail "${command[*]} refuses $option"
    done
done <commands

# The help says what threads do in each command.
exits 0 moore soup --help
grep -q -- '--threads N .*run soups on' stdout || fail "soup's help does not explain --threads"
exits 0 moore puzzle check --help
! grep -q -- --threads stdout || fail "check's help offers --threads, which has no effect"
exits 0 moore web --help
! grep -q -- --json stdout || fail "web's help offers JSON, which it does not have"
exits 0 moore view --help
! grep -qE -- '--json|--output' stdout || fail "view's help offers an output that it does not have"
