#!/bin/bash
# usage: check.sh FILE ENTRY [TEXT RESULT]...
# Runs ENTRY on each TEXT (a printf format) through every route, both as it is
# written and promoted, and compares what it returns with RESULT.
set -euo pipefail
file=$1 entry=$2
shift 2
promoted=$(joinir-opt "$file" --joinir-promote-carriers)
input=$(mktemp)
trap 'rm "$input"' EXIT
while (($#)); do
  printf -- "$1" > "$input"
  for program in "$(cat "$file")" "$promoted"; do
    result=$(joinir-run - --entry "$entry" --input "$input" --check <<< "$program" | xargs)
    if [[ $result != "$2" ]]; then
      echo "@$entry gives '$result' for '$1', and not '$2'" >&2
      exit 1
    fi
  done
  shift 2
done
