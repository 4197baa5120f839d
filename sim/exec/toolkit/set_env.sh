# shellcheck shell=bash
# `aivsim exec` has set the toolkit's variables already. This puts back what a script may have changed since.
if [ -n "${AIVSIM_TOOLKIT:-}" ]; then
    export ASCEND_HOME_PATH="$AIVSIM_TOOLKIT" ASCEND_TOOLKIT_HOME="$AIVSIM_TOOLKIT" ASCEND_OPP_PATH="$AIVSIM_TOOLKIT/opp"
    export PATH="$AIVSIM_TOOLKIT/bin:$PATH"
    export LD_LIBRARY_PATH="$AIVSIM_TOOLKIT/lib64${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
else
    echo "error: this folder stands in for the toolkit only under 'aivsim exec -- COMMAND'" >&2
    return 1
fi
