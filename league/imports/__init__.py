"""This app imports earlier results from the spreadsheet that a club already keeps."""
