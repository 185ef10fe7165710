"""The `pages` feed: each page's text, with what only the whole site shows about its links."""

from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.summary import PageDetails
from sitesummarizer.models.site.graph import LinkGraph


def page_details(graph: LinkGraph, pages: list[Page]) -> list[PageDetails]:
    in_links = graph.between_pages.T.tocsr()
    return [
        PageDetails(
            page.url,
            page.title,
            int(graph.depth[index]),
            [{"text": block.text, "kind": block.kind, "label": block.label} for block in page.paragraphs],
            page.anchor_text,
            page.special_text,
            page.truncated,
            [
                {"url": link.url, "anchor": link.anchor, "type": graph.link_type(index, node)}
                for link in page.out_links
                if (node := graph.node_of(link.url)) != index
            ],
            [graph.urls[source] for source in in_links.indices[in_links.indptr[index] : in_links.indptr[index + 1]]],
        )
        for index, page in enumerate(pages)
    ]
