from sqlsight.cli import main

main()
