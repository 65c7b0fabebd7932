"""Answer a form that is sent twice with the first answer, without acting again."""
