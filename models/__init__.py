"""The records and the science. Nothing here imports Scrapy or touches the network."""
