"""Installs the three top-level folders as one package. scrapyd-deploy also builds its egg through this file."""

from setuptools import find_packages, setup

NESTED = ("models", "pipelines")
own = find_packages(include=["sitesummarizer*"])
nested = find_packages(include=[f"{folder}*" for folder in NESTED])

setup(
    packages=own + [f"sitesummarizer.{name}" for name in nested],
    package_dir={"sitesummarizer": "sitesummarizer"} | {f"sitesummarizer.{folder}": folder for folder in NESTED},
)
