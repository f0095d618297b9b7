#!/bin/sh
# Measures Kafka to classify to ClickHouse on a GPU, beside the backend cpu. Fails if their probabilities differ.
# benchmarks/inference/run.sh --gpu measures PyTorch on the same card.
#
#   benchmarks/gpu/run.sh [--backend xla:cpu] [--copies N] [--brokers LIST] [WARC...]
set -eu
cd "$(dirname "$0")/../.."

case " $* " in
*[\ =]xla:cpu\ *) deploy/xla/install.sh ;;
*) deploy/xla/install.sh cuda ;;
esac
make --silent build
exec go run ./benchmarks/gpu "$@"
