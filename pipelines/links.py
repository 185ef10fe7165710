"""Attach the out-links. In-links and link types need the whole site, so they come at the close."""

from sitesummarizer.models.records.page import Page


class LinksPipeline:
    def process_item(self, page: Page) -> Page:
        page.out_links = list(dict.fromkeys(page.document.links))
        page.document.links = []
        return page
