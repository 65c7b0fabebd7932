"""Read spreadsheets as people save them, and write them so that Excel opens them."""
