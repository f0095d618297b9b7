#!/usr/bin/env bash
# Installs WordNet's database in /usr/share/wordnet. Only the published methods of `gleaner evaluate` need it.
set -euo pipefail
source "$(dirname "$0")/../tools.sh"

[ -s /usr/share/wordnet/index.noun ] || apt_install wordnet-base ||
  fail "WordNet is missing. Install it (on Debian or Ubuntu: sudo apt-get install wordnet-base) and try again."
