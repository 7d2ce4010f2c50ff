"""The screens. Each module has one `blueprint`, and the application registers them all.

A module's templates are in the folder of templates/ with its name. The exceptions are
`table_papers`, `woordspel` and `rondo`, which share templates/rounds/.
"""
