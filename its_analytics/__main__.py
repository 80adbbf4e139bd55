from its_analytics.cli import main

main()
