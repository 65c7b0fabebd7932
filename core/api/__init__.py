"""What every API route shares: problem documents, lists, parsing and the schema."""
