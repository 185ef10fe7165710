"""The subcommands of `sitesummarizer`, one a module, each with `run(arguments) -> exit status`."""
