from cppn_app.main import main

main()
