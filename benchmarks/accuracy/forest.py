"""Random forests on tf-idf, as peers for Gleaner's homepage classifiers.

Reads the output of `gleaner evaluate --export` on standard input, and writes rf-url.jsonl, rf-content.jsonl and
rf-combined.jsonl for its `--predictions`. Apart from the vocabularies, all settings are scikit-learn's defaults.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union

Page = dict[str, Any]

# How many pages must have a word, as for the networks of Patel, Caragea, Caragea and Giles (2021).
MIN_PAGES = {"url_words": 3, "content_words": 10}
FORESTS = {"rf-url": ["url_words"], "rf-content": ["content_words"], "rf-combined": ["url_words", "content_words"]}


def vectorizer(view: str) -> TfidfVectorizer:
    return TfidfVectorizer(analyzer=lambda page: page[view], min_df=MIN_PAGES[view])


def predict(pages: list[Page], views: list[str], seed: int) -> Iterator[Page]:
    """Fits a forest to the pages of one fold, and yields a prediction for each that is to be scored."""
    train = [page for page in pages if page["use"] == "train"]
    scored = [page for page in pages if page["use"] == "score"]
    forest = make_pipeline(make_union(*map(vectorizer, views)), RandomForestClassifier(random_state=seed))
    forest.fit(train, [page["homepage"] for page in train])
    for page, (_, probability) in zip(scored, forest.predict_proba(scored), strict=True):
        key = {field: page[field] for field in ("source", "moved", "fold") if field in page}
        yield key | {"homepage": bool(probability > 0.5), "probability": float(probability)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="folder for the predictions")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    folds: dict[int, list[Page]] = defaultdict(list)
    for line in sys.stdin:
        page = json.loads(line)
        folds[page.get("fold", 0)].append(page)
    if not folds:
        sys.exit("forest.py: no pages on standard input")

    for name, views in FORESTS.items():
        print(f"{name}: fitting", file=sys.stderr)
        with (args.out / f"{name}.jsonl").open("w") as out:
            for pages in folds.values():
                out.writelines(json.dumps(row) + "\n" for row in predict(pages, views, args.seed))


if __name__ == "__main__":
    main()
