import ast

import pytest

from tests.support.runs import ROOT


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [("models", {"scrapy", "twisted", "pipelines", "sitesummarizer"}), ("pipelines", {"sitesummarizer"})],
)
def test_imports_point_one_way(package, forbidden):
    nodes = [node for file in (ROOT / package).rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert "models.page" in modules
    assert not {module.partition(".")[0] for module in modules} & forbidden
