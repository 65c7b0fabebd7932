"""Earlier results, from the spreadsheet that a club already keeps."""
