from sitesummarizer.cli import main

main()
