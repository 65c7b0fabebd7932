"""This app builds the sample venue. It uses every package, so it lives above them all."""
