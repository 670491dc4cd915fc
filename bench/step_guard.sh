#!/usr/bin/env bash
# step_guard.sh PROGRAM BUDGET fails if a step and its checksum take more than BUDGET instructions,
# or so many fewer that the budget guards nothing. Unlike a time, the count is the same on every run.
set -euo pipefail

profile=$(mktemp)
trap 'rm -f "$profile"' EXIT
steps=$(valgrind --quiet --tool=callgrind --toggle-collect=CountedSteps \
  --callgrind-out-file="$profile" "$1")
each=$(($(sed -n 's/^totals: //p' "$profile") / steps))

echo "$each instructions a step; the budget is $2"
if ((each > $2 || each < $2 * 2 / 3)); then
  echo "If that is meant, set step_budget in bench/CMakeLists.txt to $((each * 11 / 10))." >&2
  exit 1
fi
