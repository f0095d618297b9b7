#!/usr/bin/env bash
# Installs pandoc, with which the tests read what `gleaner export` writes.
set -euo pipefail
source "$(dirname "$0")/../tools.sh"

need pandoc pandoc
