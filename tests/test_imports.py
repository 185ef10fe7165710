"""Imports run one way: each layer knows only the layers before it."""

import ast

from tests.support.runs import ROOT

# In the order that data passes through them. A name covers its folder, unless a longer name is listed too.
MODEL_LAYERS = (
    "errors",
    "wording",
    "slim_imports",
    "arrays",
    "weighting",
    "scorecard",
    "xmeans",
    "records",
    "method",
    "language.profiles.page_words",
    "extraction",
    "language.tags",
    "classifiers",
    "language",
    "site",
    "phrases",
    "papers",
    "topics",
    "sentences",
    "summarizing",
    "asking",
    "comparing",
    "editing",
    "analysis",
    "papers.evaluation",
)
PACKAGE_LAYERS = """models pipelines files naming options web middlewares sources crawl feeds llm settings running
    spider closing api commands scrapy_commands __main__""".split()
NOT_IN_MODELS = {"scrapy", "twisted", "asyncio", "multiprocessing", "concurrent", "subprocess", "threading", "socket"}


def imports(folder):
    """Each module of the folder, with each name that it imports."""
    found = []
    for file in (ROOT / folder).rglob("*.py"):
        module = ".".join(file.relative_to(ROOT / folder).with_suffix("").parts)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                found += [(module, f"{node.module}.{name.name}") for name in node.names]
            elif isinstance(node, ast.Import):
                found += [(module, name.name) for name in node.names]
    assert found
    return found


def layer(module):
    return MODEL_LAYERS.index(max((name for name in MODEL_LAYERS if f"{module}.".startswith(f"{name}.")), key=len))


def test_models_and_pipelines_know_nothing_of_the_crawler():
    for folder in ("models", "pipelines"):
        ours = {name for _, name in imports(folder) if name.startswith("sitesummarizer.")}
        assert {name.split(".")[1] for name in ours} == {"models"}


def test_models_know_neither_scrapy_nor_processes():
    assert not {name.partition(".")[0] for _, name in imports("models")} & NOT_IN_MODELS


def test_each_layer_of_models_imports_only_earlier_ones():
    prefix = "sitesummarizer.models."
    ours = [(module, name.removeprefix(prefix)) for module, name in imports("models") if name.startswith(prefix)]
    assert [(module, name) for module, name in ours if layer(name) > layer(module)] == []


def test_each_layer_of_the_package_imports_only_earlier_ones():
    def place(module):
        return PACKAGE_LAYERS.index(module.partition(".")[0])

    prefix = "sitesummarizer."
    ours = [
        (module, name.removeprefix(prefix)) for module, name in imports("sitesummarizer") if name.startswith(prefix)
    ]
    ours = [(module, name) for module, name in ours if "__init__" not in module[:8] and name != "__version__"]
    upwards = {(module, name) for module, name in ours if place(name) > place(module)}
    # Scrapy is started with the spider's class.
    assert upwards == {("running.runner", "spider.SiteSpider")}
