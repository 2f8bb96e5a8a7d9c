# shellcheck shell=bash
# Drives the command through a real terminal: a shell in a tmux server of this test's own. Source it
# after cli.sh. Every check waits for its condition, so none depends on the machine's speed.

: "${scratch:?}"
command -v tmux >/dev/null || skip "tmux is not installed"

in_tmux() {
    tmux -u -S "$scratch/tmux.socket" -f /dev/null "$@"
}
trap 'in_tmux kill-server 2>/dev/null || true; rm -rf "$scratch"' EXIT

# Leaves the text on the screen in the file screen. With -e, it has the colours' escapes too.
# shellcheck disable=SC2120 # the tests pass that
capture() {
    in_tmux capture-pane -p "$@" >screen
}

# eventually COMMAND...: captures the screen until COMMAND succeeds.
eventually() {
    local deadline=$((SECONDS + 60))
    until capture && "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*"$'\n'"$(cat screen)"
        sleep 0.02
    done
}

# shows TEXT, and hides TEXT: wait until it is, or is no longer, on the screen.
shows() {
    eventually grep -qF -- "$1" screen
}
hides() {
    eventually is_off_screen "$1"
}
is_off_screen() {
    ! grep -qF -- "$1" screen
}

# press KEY...: by tmux's names, such as q, Space, Up or C-c.
press() {
    in_tmux send-keys -- "$@"
}

# click X Y [BUTTON]: from 0,0. The buttons are 0, 1 and 2 from the left; 64 and 65 are the wheel.
click() {
    local report=$'\e[<'"${3:-0};$(($1 + 1));$(($2 + 1))"
    in_tmux send-keys -l "${report}M"
    ((${3:-0} >= 64)) || in_tmux send-keys -l "${report}m"
}

# resize WIDTH HEIGHT
resize() {
    in_tmux resize-window -x "$1" -y "$2"
}

# enter LINE: types a line into the shell, where `moore` is the command under test.
enter() {
    in_tmux send-keys -l -- "$1"
    press Enter
}

# launch LINE: runs a command line on a clear screen. `ends` waits for it.
launch() {
    rm -f ended pid
    enter "clear; $1; echo \$? >code; stty -g >modes; : >ended"
}

# signal NAME: sends a signal to the moore that was launched last.
signal() {
    kill -s "$1" "$(cat pid)"
}

is_restored() {
    [[ $(in_tmux display -p '#{alternate_on}#{mouse_any_flag}#{keypad_flag}#{cursor_flag}') == 0001 ]]
}

# ends CODE: the line that was launched ends with CODE, and leaves the terminal as it found it.
ends() {
    eventually test -e ended
    [[ $(cat code) == "$1" ]] || fail "exit code $(cat code), expected $1: $(cat screen)"
    cmp -s modes first-modes || fail "the terminal's modes were not restored"
    eventually is_restored
}

# The shell is sh, since bash would hide a fault by restoring the modes itself. It ignores Ctrl-C so
# as to go on with the line.
mkdir bin
printf '#!/bin/sh\necho $$ >"%s/pid"\nexec "%s" "$@"\n' "$PWD" "$MOORE" >bin/moore
chmod +x bin/moore
in_tmux new-session -d -x 80 -y 24 env -u NO_COLOR -u ENV TERM=xterm-256color LC_ALL=C.UTF-8 \
    PATH="$PWD/bin:$PATH" PS1='$ ' sh -i \; set status off \; resize-window -x 80 -y 24
launch "trap : INT; ulimit -c 0; stty -g >first-modes"
ends 0
