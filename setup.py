__import__("setuptools").setup()  # scrapyd-deploy builds its egg through this file
