"""This app holds leagues, with their venues, their admins and their record of changes."""
