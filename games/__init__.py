"""The night itself: the rules, the play and the prizes."""
