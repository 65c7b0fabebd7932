"""The sample venue. It is made of every package, so it lives above them all."""
