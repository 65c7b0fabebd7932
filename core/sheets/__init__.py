"""Spreadsheets: reading them as people save them, and writing them so that Excel opens them."""
