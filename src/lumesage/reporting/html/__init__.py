"""The report: static HTML pages in English and Chinese, in a private and a public edition."""
