from cppn.cli import main

main()
