"""Attach the out-links. The link graph, the authors' outline and their categories are made from these alone."""

from sitesummarizer.models.records.page import Page


class LinksPipeline:
    def process_item(self, page: Page) -> Page:
        """In-links and link types need the whole site, so they come at the close."""
        document = page.document
        links = [link for link in dict.fromkeys(document.links) if link.url != page.url]
        if document.stated_trail and not any(
            link.role == "trail" for link in links
        ):  # the trail that readers see comes first
            links += document.stated_trail
        page.out_links, document.links, document.stated_trail = links, [], []
        return page
