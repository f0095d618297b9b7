#!/usr/bin/env bash
# Scores the built-in homepage model, the published methods and scikit-learn's random forests in one table.
#
#   benchmarks/accuracy/run.sh --web DIR --webkb DIR [other flags of gleaner evaluate]
#
# The networks take most of the time: `--models built-in,svm,co-training` leaves them out.
set -euo pipefail
source "$(dirname "$0")/../../deploy/tools.sh"

python=$("$root/benchmarks/venv.sh")
"$root/deploy/wordnet/install.sh"
"$root/deploy/xla/install.sh"

# From .cache/, as from bin/, the plugins are in ../lib.
gleaner=$root/.cache/accuracy-benchmark
go build -C "$root" -o "$gleaner" ./cmd/gleaner
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export GLEANER_MODELS=${GLEANER_MODELS:-built-in,published}
"$gleaner" evaluate "$@" --export >"$work/pages.jsonl"
"$python" "$root/benchmarks/accuracy/forest.py" "$work" <"$work/pages.jsonl"
for forest in rf-url rf-content rf-combined; do
  set -- "$@" --predictions "$forest=$work/$forest.jsonl"
done
"$gleaner" evaluate "$@"
