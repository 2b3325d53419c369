from arules_sql.cli import main

main(prog_name="arules-sql")
