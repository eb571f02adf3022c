from sleighbell.cli.main import main

main()
