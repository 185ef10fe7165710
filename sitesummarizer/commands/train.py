"""`sitesummarizer train NAME examples.csv -o model.json`: fit a replacement for one of the classifiers."""

import json
import sys
from pathlib import Path

from sitesummarizer.commands.arguments import Parser
from sitesummarizer.files import check_writable, print_lines, write_whole
from sitesummarizer.models.method import CLASSIFIERS
from sitesummarizer.options import whole_number


def run(arguments: list[str]) -> int:
    parser = Parser("train", "Fit a classifier to labelled examples, and save it as JSON.")
    parser.add_argument("classifier", choices=CLASSIFIERS, metavar="NAME", help=", ".join(CLASSIFIERS))
    parser.add_argument(
        "examples", type=Path, metavar="FILE", help="a CSV with a label column, and the features or a text column"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="MODEL")
    parser.add_argument("--source", help="where the examples come from; saved with the model")
    parser.add_argument("--seed", default="0")
    parsed = parser.parse_args(arguments)
    seed = whole_number(0, 2**31 - 1)(parsed.seed)
    check_writable(parsed.output, inputs=[parsed.examples])

    from sitesummarizer.models.classifiers.classifier import FEATURES
    from sitesummarizer.models.papers.training import read_examples, train

    examples = read_examples(parsed.examples, parsed.classifier)
    model = train(parsed.classifier, examples, seed) | {"source": parsed.source or parsed.examples.name}
    write_whole(parsed.output, json.dumps(model, indent=1, ensure_ascii=False).encode() + b"\n")
    if examples.unused_columns:
        unused, known = ", ".join(map(repr, examples.unused_columns)), ", ".join(FEATURES[parsed.classifier])
        print(f"WARNING: these columns were not used: {unused}. The features are {known}", file=sys.stderr)
    measured = model["measured"]
    print_lines(
        f"{measured['examples']} examples, {measured['positive']} of them positive",
        f"{measured['folds']}-fold cross-validated error: {measured['error']:.1%} "
        f"(always giving the commoner label: {measured['baseline_error']:.1%}), "
        f"area under the ROC curve: {measured['auc']:.2f}",
        f"Wrote {parsed.output}. Use it with -s SUMMARY_{parsed.classifier.upper()}_MODEL={parsed.output}",
    )
    return 0
